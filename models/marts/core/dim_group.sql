with sightings as (
    select
        group_name,
        first_date,
        last_date
    from {{ ref('int_names__sightings') }}
    union all
    select
        group_name,
        date as first_date,
        date as last_date
    from {{ ref('fct_usage_daily') }}
)

select
    {{ member_key('group', 'group_name') }} as group_key,
    group_name,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date
from sightings
where group_name is not null
group by group_name
union all by name
select
    {{ unknown_member_key() }} as group_key,
    'unknown' as group_name
