{# Usage beside capacity, for each day of a cluster or, with `per_queue`, of a queue. #}
{% macro utilization(per_queue) %}
{% set owner = 'cluster, queue_name' if per_queue else 'cluster' %}
with days as (
    select date, {{ day_seconds('date', reporting_zone()) }} as day_seconds from {{ ref('int_calendar__logged_days') }}
),

capacity as (
    select days.*, capacity.*
    from {{ ref('int_site__capacity') }} as capacity
    inner join days on days.date between capacity.valid_from and capacity.valid_to
    where capacity.queue_name is {{ 'not' if per_queue }} null
),

usage as (
    select
        date,
        {{ owner }},
        cast(sum({{ exact('core_seconds') }}) as double) as core_seconds,
        cast(sum({{ exact('gpu_seconds') }}) as double) as gpu_seconds
    from {{ ref('fct_usage_daily') }}
    where date is not null and (core_seconds is not null or wall_seconds is not null)
    group by all
),

joined as (
    select
        coalesce(capacity.date, usage.date) as date,
        coalesce(capacity.cluster, usage.cluster) as cluster,
        {% if per_queue %}coalesce(capacity.queue_name, usage.queue_name) as queue_name,{% endif %}
        -- A day with no run is idle. One whose runs do not say what they held is unknown.
        if(usage.date is null, 0, usage.core_seconds) as core_seconds,
        if(usage.date is null and clusters.records_gpus is not false, 0, usage.gpu_seconds) as gpu_seconds,
        capacity.* exclude (date, cluster, queue_name)
    from capacity
    full join usage
        on capacity.date = usage.date and capacity.cluster = usage.cluster
        {% if per_queue %}and capacity.queue_name = usage.queue_name{% endif %}
    left join {{ ref('dim_cluster') }} as clusters on capacity.cluster = clusters.cluster
)

select
    date,
    {{ owner }},
    {% if per_queue %}{{ member_key('queue', 'queue_name') }} as queue_key,{% endif %}
    {% for unit in ['core', 'gpu'] %}
    {{ unit }}_seconds,
    {{ unit }}s as capacity_{{ unit }}s,
    cast({{ unit }}s as double) * day_seconds as capacity_{{ unit }}_seconds,
    round({{ unit }}s * (day_seconds - coalesce(downtime.{{ unit }}_down_seconds, 0)), 6) as available_{{ unit }}_seconds,
    {% endfor %}
    memory_gib as capacity_memory_gib
from joined
left join {{ ref('int_site__downtime') }} as downtime using (date, cluster)
order by date
{% endmacro %}
