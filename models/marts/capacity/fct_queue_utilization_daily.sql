select
    * exclude (is_whole_cluster),
    {{ member_key('queue', 'queue_name') }} as queue_key
from {{ ref('int_utilization__days') }}
where not is_whole_cluster
order by date
