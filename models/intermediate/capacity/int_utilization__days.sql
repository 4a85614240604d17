with days as (
    select
        date,
        {{ day_seconds('date', reporting_zone()) }} as day_seconds
    from {{ ref('int_calendar__logged_days') }}
),

capacity as (
    select
        days.*,
        capacity.*,
        capacity.queue_name is null as is_whole_cluster
    from {{ ref('int_site__capacity') }} as capacity
    inner join days on days.date between capacity.valid_from and capacity.valid_to
),

usage as (
    select
        date,
        cluster,
        queue_name,
        grouping(queue_name) = 1 as is_whole_cluster,
        cast(sum({{ exact('core_seconds') }}) as double) as core_seconds,
        cast(sum({{ exact('gpu_seconds') }}) as double) as gpu_seconds
    from {{ ref('fct_usage_daily') }}
    where date is not null and (core_seconds is not null or wall_seconds is not null)
    group by grouping sets ((date, cluster), (date, cluster, queue_name))
),

joined as (
    select
        coalesce(capacity.date, usage.date) as date,
        coalesce(capacity.cluster, usage.cluster) as cluster,
        coalesce(capacity.queue_name, usage.queue_name) as queue_name,
        coalesce(capacity.is_whole_cluster, usage.is_whole_cluster) as is_whole_cluster,
        -- A day with no run is idle. One whose runs do not say what they held is unknown.
        if(usage.date is null, 0, usage.core_seconds) as core_seconds,
        if(usage.date is null and clusters.records_gpus is not false, 0, usage.gpu_seconds) as gpu_seconds,
        capacity.cores,
        capacity.gpus,
        capacity.memory_gib,
        capacity.day_seconds
    from capacity
    full join usage
        on
            capacity.date = usage.date
            and capacity.cluster = usage.cluster
            and capacity.is_whole_cluster = usage.is_whole_cluster
            and capacity.queue_name is not distinct from usage.queue_name
    left join {{ ref('dim_cluster') }} as clusters on capacity.cluster = clusters.cluster
)

select
    date,
    cluster,
    queue_name,
    is_whole_cluster,
    core_seconds,
    cores as capacity_cores,
    cast(cores as double) * day_seconds as capacity_core_seconds,
    round(cores * (day_seconds - coalesce(downtime.core_down_seconds, 0)), 6) as available_core_seconds,
    gpu_seconds,
    gpus as capacity_gpus,
    cast(gpus as double) * day_seconds as capacity_gpu_seconds,
    round(gpus * (day_seconds - coalesce(downtime.gpu_down_seconds, 0)), 6) as available_gpu_seconds,
    memory_gib as capacity_memory_gib
from joined
left join {{ ref('int_site__downtime') }} as downtime using (date, cluster)
