with source as ({{ site_rows('weights') }})

select
    line_number,
    cluster,
    queue as queue_name,
    qos,
    gpu_type,
    {{ days_in_force() }},
    lower("rule") as "rule",
    core,
    gpu,
    memory_gib,
    node,
    coalesce(factor, 1) as factor,
    min_seconds
from source
