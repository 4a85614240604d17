with source as ({{ site_rows('rates') }})

select
    line_number,
    cluster,
    queue as queue_name,
    qos,
    gpu_type,
    lower(account) as account,
    {{ days_in_force() }},
    core_hour,
    gpu_hour,
    memory_gib_hour,
    node_hour,
    service_unit
from source
