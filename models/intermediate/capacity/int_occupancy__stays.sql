{% set zone = reporting_zone() %}
{% set whose = ['cluster', 'user_name', 'group_name', 'queue_name', 'account', 'qos'] %}

with days as (
    {{ changed_run_days(ref('fct_run_daily')) }}
),

stays as (
    select
        days.date,
        days.run_key,
        {% for name in whose %}
            days.{{ name }},
        {% endfor %}
        hosts.host_key,
        coalesce(nullif(hosts.cores, 0), nullif(runs.cores, 0) * hosts.share, 1) as cores,
        case when days.date = days.start_date then days.started_at else {{ midnight('days.date', zone) }} end
            as came_at,
        case when days.date = days.end_date then days.ended_at else {{ midnight('days.date + 1', zone) }} end as left_at
    from days
    inner join {{ ref('fct_job_host') }} as hosts on days.job_number = hosts.job_number and days.run_key = hosts.run_key
    inner join {{ ref('fct_job_run') }} as runs on days.job_number = runs.job_number and days.run_key = runs.run_key
    where days.is_running and days.ended_at > days.started_at
),

changes as (
    select
        date,
        run_key,
        host_key,
        cores,
        unnest([came_at, left_at]) as moment,
        unnest([1, -1]) as direction
    from stays
),

steps as (
    select
        *,
        -- Whole numbers add up exactly in any order, so every build rounds alike. The same goes for the meters.
        sum(direction * round(cores * 1e6)) over so_far / 1e6 as cores_held,
        {{ seconds_between('moment', 'lead(moment) over so_far') }} as seconds
    from changes
    window so_far as (partition by date, host_key order by moment, run_key, direction rows unbounded preceding)
),

-- The host's time that one core has taken since midnight. A run takes its cores times the rise during its stay.
meters as (
    select
        *,
        coalesce(sum(round(1e9 * seconds / nullif(cores_held, 0))) over earlier, 0) / 1e9 as seconds_per_core
    from steps
    window earlier as (
        partition by date, host_key order by moment, run_key, direction rows between unbounded preceding and 1 preceding
    )
),

busy as (
    select
        date,
        run_key,
        host_key,
        round(sum(-direction * cores * seconds_per_core), 3) as busy_node_seconds
    from meters
    group by date, run_key, host_key
)

select
    busy.*,
    stays.{{ whose | join(', stays.') }}
from busy
inner join stays using (date, run_key, host_key)
