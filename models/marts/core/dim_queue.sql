with sightings as (
    select
        cluster,
        queue_name,
        first_date,
        last_date
    from {{ ref('int_names__sightings') }}
    union all
    select
        cluster,
        queue_name,
        date as first_date,
        date as last_date
    from {{ ref('fct_usage_daily') }}
    union all by name
    select
        cluster,
        queue_name
    from {{ ref('int_site__capacity') }}
)

select
    {{ member_key('queue', 'queue_name') }} as queue_key,
    cluster,
    queue_name,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date
from sightings
where queue_name is not null
group by cluster, queue_name
union all by name
select
    {{ unknown_member_key() }} as queue_key,
    'unknown' as queue_name
