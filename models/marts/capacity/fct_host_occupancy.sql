select
    date,
    run_key,
    host_key,
    busy_node_seconds
from {{ ref('int_occupancy__stays') }}
