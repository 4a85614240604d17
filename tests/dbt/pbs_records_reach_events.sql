with records as (
    select
        cluster,
        record_type,
        count(*) as in_raw
    from {{ source('raw', 'pbs_record') }}
    where job_number is not null
    group by cluster, record_type
),

events as (
    select
        cluster,
        record_type,
        count(*) as in_events
    from {{ ref('fct_pbs_event') }}
    group by cluster, record_type
)

select
    coalesce(records.cluster, events.cluster) as cluster,
    coalesce(records.record_type, events.record_type) as record_type,
    records.in_raw,
    events.in_events
from records
full join events on records.cluster = events.cluster and records.record_type = events.record_type
where records.in_raw is distinct from events.in_events
