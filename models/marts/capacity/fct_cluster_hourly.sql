with days as (
    select
        logged.date,
        clusters.*
    from {{ ref('int_calendar__logged_days') }} as logged
    inner join {{ ref('dim_cluster') }} as clusters
        on logged.date between clusters.first_seen_date and clusters.last_seen_date
),

hours as ({{ with_hours('days', reporting_zone()) }})

select
    hours.hour,
    hours.date,
    hours.cluster,
    cast(hour(timezone({{ reporting_zone() }}, hours.hour)) as integer) as hour_of_day,
    {{ seconds_between('hours.hour', 'hours.hour_end') }} as hour_seconds,
    {{ hourly_levels() }}
from hours
left join {{ ref('int_timeline__busy_hours') }} as busy
    on hours.cluster = busy.cluster and hours.hour = busy.hour and busy.is_whole_cluster
