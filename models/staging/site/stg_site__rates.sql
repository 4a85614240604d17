with source as ({{ site_rows('rates') }})

select
    line_number,
    cluster,
    queue as queue_name,
    {{ days_in_force() }},
    core_hour,
    gpu_hour,
    memory_gib_hour
from source
