select
    busy.hour,
    busy.date,
    busy.cluster,
    {{ member_key('queue', 'busy.queue_name') }} as queue_key,
    busy.queue_name,
    busy.hour_seconds,
    {{ hourly_levels() }}
from {{ ref('int_timeline__busy_hours') }} as busy
inner join {{ ref('dim_cluster') }} using (cluster)
where not busy.is_whole_cluster
