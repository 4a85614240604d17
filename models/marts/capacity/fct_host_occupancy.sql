{% set zone = reporting_zone() %}

with stays as (
    select
        days.date,
        days.run_key,
        hosts.host_key,
        coalesce(nullif(hosts.cores, 0), nullif(runs.cores, 0) * hosts.share, 1) as cores,
        greatest(days.started_at, {{ midnight('days.date', zone) }}) as came_at,
        least(days.ended_at, {{ midnight('days.date + 1', zone) }}) as left_at
    from {{ ref('fct_run_daily') }} as days
    inner join {{ ref('fct_job_host') }} as hosts on days.run_key = hosts.run_key
    inner join {{ ref('fct_job_run') }} as runs on days.run_key = runs.run_key
    where days.is_running and days.ended_at > days.started_at
),

changes as (
    select
        * exclude (came_at, left_at),
        unnest([came_at, left_at]) as moment,
        unnest([1, -1]) as direction
    from stays
),

steps as (
    select
        *,
        sum(direction * {{ exact('cores') }}) over so_far as cores_held,
        {{ seconds_between('moment', 'lead(moment) over so_far') }} as seconds
    from changes
    window so_far as (partition by date, host_key order by moment)
),

-- The host's time that one core has taken since midnight. A run takes its cores times the rise during its stay.
meters as (
    select
        *,
        seconds / nullif(cores_held, 0) as rise,
        coalesce(sum(rise) over (partition by date, host_key order by moment), 0)
        - coalesce(sum(rise) over (partition by date, host_key, moment), 0) as seconds_per_core
    from steps
)

select
    date,
    run_key,
    host_key,
    round(sum(-direction * cores * seconds_per_core), 3) as busy_node_seconds
from meters
group by date, run_key, host_key
