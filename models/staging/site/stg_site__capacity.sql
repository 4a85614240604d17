with source as ({{ site_rows('capacity') }})

select
    line_number,
    cluster,
    queue as queue_name,
    {{ days_in_force() }},
    cores,
    gpus,
    memory_gib
from source
