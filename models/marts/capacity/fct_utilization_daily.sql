select * exclude (queue_name, is_whole_cluster)
from {{ ref('int_utilization__days') }}
where is_whole_cluster
order by date
