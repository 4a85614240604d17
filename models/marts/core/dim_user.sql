with sightings as (
    select
        user_name,
        first_date,
        last_date
    from {{ ref('int_names__sightings') }}
    union all
    select
        user_name,
        date as first_date,
        date as last_date
    from {{ ref('fct_usage_daily') }}
)

select
    {{ member_key('user', 'user_name') }} as user_key,
    user_name,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date
from sightings
where user_name is not null
group by user_name
union all by name
select
    {{ unknown_member_key() }} as user_key,
    'unknown' as user_name
