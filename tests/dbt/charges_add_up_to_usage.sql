-- Frozen lines and corrections together bill every hour once, for the month in which it was used. Refunds come on top.
with used as (
    select
        cast(date_trunc('month', date) as date) as usage_month,
        cluster,
        unnest(['core_hour', 'gpu_hour']) as resource,
        unnest([core_seconds, gpu_seconds]) / 3600 as hours
    from {{ ref('fct_usage_daily') }}
),

both_sides as (
    select * from used
    union all
    select
        usage_month,
        cluster,
        resource,
        -quantity as hours
    from {{ ref('fct_charge_daily') }}
    where resource in ('core_hour', 'gpu_hour') and not is_adjustment
)

select
    usage_month,
    cluster,
    resource,
    fsum(hours) as hours_not_billed
from both_sides
group by usage_month, cluster, resource
having abs(hours_not_billed) > 0.001
