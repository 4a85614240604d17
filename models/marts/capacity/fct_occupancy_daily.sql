select * exclude (host_key) from {{ ref('int_occupancy__days') }}
where host_key is null
