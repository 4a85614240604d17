with logged as (
    select
        cluster,
        string_agg(scheduler, ', ' order by scheduler) as scheduler
    from {{ ref('stg_ledger__clusters') }}
    group by cluster
),

clusters as (
    select cluster from logged
    union
    select cluster from {{ ref('int_site__capacity') }}
),

days as (
    select
        cluster,
        min(date) as first_seen_date,
        max(date) as last_seen_date,
        count(gpu_seconds) > 0 as records_gpus,
        count(memory_gib_seconds) > 0 as records_memory_requests
    from {{ ref('fct_usage_daily') }}
    group by cluster
)

select
    clusters.cluster,
    logged.scheduler,
    days.* exclude (cluster)
from clusters
left join logged on clusters.cluster = logged.cluster
left join days on clusters.cluster = days.cluster
