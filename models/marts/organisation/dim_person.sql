select
    members.person,
    cast(count(distinct usage.user_name) as integer) as logins,
    min(usage.date) as first_seen_date,
    max(usage.date) as last_seen_date
from {{ ref('fct_usage_daily') }} as usage
inner join {{ ref('dim_membership') }} as members on {{ members_match_usage() }}
where members.person is not null
group by members.person
