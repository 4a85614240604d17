-- Names take the spelling of the logs, whatever their case in the file.
with clusters as (
    select min(cluster) as cluster from {{ ref('stg_ledger__clusters') }}
    group by lower(cluster)
),

queues as (
    select
        cluster,
        min(queue_name) as queue_name
    from {{ ref('fct_usage_daily') }}
    group by cluster, lower(queue_name)
)

select
    capacity.* replace (
        coalesce(clusters.cluster, min(capacity.cluster) over (partition by lower(capacity.cluster))) as cluster,
        coalesce(queues.queue_name, min(capacity.queue_name) over (partition by lower(capacity.queue_name)))
            as queue_name
    )
from {{ ref('stg_site__capacity') }} as capacity
left join clusters on lower(capacity.cluster) = lower(clusters.cluster)
left join queues on clusters.cluster = queues.cluster and lower(capacity.queue_name) = lower(queues.queue_name)
{% for scheduler, entry in scheduler_registry().items() if 'capacity' in entry and scheduler in schedulers_in_use() %}
    union all by name
    select * from {{ ref(entry.capacity) }}
    where lower(cluster) not in (
        select lower(listed.cluster) from {{ ref('stg_site__capacity') }} as listed
        where listed.queue_name is null
    )
{% endfor %}
