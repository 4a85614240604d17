select
    date,
    cluster,
    host_key,
    busy_node_seconds
from {{ ref('int_occupancy__days') }}
where host_key is not null
