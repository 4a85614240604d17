with loads as (
    select
        cluster,
        string_agg(distinct scheduler, ', ' order by scheduler) as scheduler
    from {{ ref('stg_ledger__loads') }}
    where lines_loaded + lines_duplicate > 0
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
    loads.cluster,
    loads.scheduler,
    days.first_seen_date,
    days.last_seen_date
from loads
left join days on loads.cluster = days.cluster
