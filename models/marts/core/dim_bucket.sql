{% for bucket_set in ['size', 'gpu', 'wall_time', 'wait'] %}
    select
        '{{ bucket_set }}' as bucket_set,
        label,
        cast(row_number() over (order by lowest) as integer) as sort_order,
        lowest,
        lead(lowest) over (order by lowest) as below
    from {{ ref(bucket_set ~ '_buckets') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
