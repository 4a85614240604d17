with events as (select * from {{ ref('fct_sge_event') }}),

requests as (select * from {{ ref('int_sge__requests') }})

select
    events.sge_event_id,
    events.run_key,
    events.cluster,
    requests.resource_name,
    requests.requested,
    requests.amount,
    requests.is_unlimited,
    requests.is_hard,
    requests.scope,
    events.job_number
from events
inner join requests on events.category = requests.category
where requests.resource_name not in ('-pe', '-q')
