select
    record_id,
    occurrence,
    cluster,
    job_number,
    coalesce(unix_start_time, 0) as time_zero,
    time_zero + {{ measured('submit_time') }} as submit_time,
    {% for name in ['wait', 'run', 'average_cpu', 'requested', 'think'] %}
        {{ measured(name ~ '_time') }} as {{ name }}_seconds,
    {% endfor %}
    {% for name in ['allocated_processors', 'requested_processors', 'max_procs'] %}
        {{ measured(name) }} as {{ name }},
    {% endfor %}
    {% for name in ['used_memory', 'requested_memory'] %}
        cast({{ measured(name ~ ' * 1024') }} as bigint) as {{ name }}_bytes,
    {% endfor %}
    {% for name in [
        'status', 'user_id', 'group_id', 'executable_number', 'queue_number', 'partition_number',
        'preceding_job_number',
    ] %}
        cast({{ measured(name) }} as bigint) as {{ name }},
    {% endfor %}
    load_id,
    line_number
from {{ source('raw', 'swf_record') }}
