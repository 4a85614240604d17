{% set who = 'user_name, group_name, queue_name, account, qos' %}

select
    date,
    cluster,
    host_key,
    {{ who }},
    cast(sum(cast(busy_node_seconds as decimal(18, 3))) as double) as busy_node_seconds
from {{ ref('int_occupancy__stays') }}
group by date, cluster, grouping sets ((host_key), ({{ who }}))
order by date
