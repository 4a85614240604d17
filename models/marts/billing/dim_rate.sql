-- Rows may overlap if their rates agree. The later then starts where the earlier ends.
with rates as (
    select
        *,
        max(valid_to) over (
            partition by lower(cluster), lower(queue_name), lower(qos), lower(gpu_type), account
            order by valid_from, line_number
            rows between unbounded preceding and 1 preceding
        ) as covered_to
    from {{ ref('stg_site__rates') }}
)

select
    cluster,
    queue_name,
    qos,
    gpu_type,
    account,
    greatest(valid_from, covered_to + 1) as valid_from,
    valid_to,
    core_hour,
    gpu_hour,
    memory_gib_hour,
    node_hour,
    service_unit,
    {{ currency() }} as currency,
    line_number
from rates
where covered_to is null or valid_to > covered_to
