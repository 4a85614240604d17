with clusters as (
    select
        cluster,
        string_agg(scheduler, ', ' order by scheduler) as scheduler
    from {{ ref('stg_ledger__clusters') }}
    group by cluster
),

days as (
    select
        cluster,
        min(date) as first_seen_date,
        max(date) as last_seen_date
    from {{ ref('fct_usage_daily') }}
    group by cluster
)

select
    clusters.cluster,
    clusters.scheduler,
    days.first_seen_date,
    days.last_seen_date
from clusters
left join days on clusters.cluster = days.cluster
