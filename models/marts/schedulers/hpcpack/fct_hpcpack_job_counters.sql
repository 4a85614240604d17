with own_readings as (
    select * from {{ ref('stg_hpcpack__job_counters') }}
    where {{ is_changed_job() }}
),

readings as ({{ hpcpack_with_run('own_readings', 'record_id', 'own.row_time') }})

select
    record_id as reading_id,
    run_key,
    cluster,
    cast(job_number as varchar) as job_id,
    job_number,
    row_time,
    total_task_count as task_count,
    {% for name in hpcpack_names('counters') if name.endswith('_task_count') and name != 'total_task_count' %}
        {{ name }},
    {% endfor %}
    total_cpu_time as total_cpu_time_ms,
    total_kernel_time as total_kernel_time_ms,
    total_user_time as total_user_time_ms,
    memory_used as total_memory_kb,
    user_key,
    group_key,
    queue_key,
    {{ local_date('row_time', reporting_zone()) }} as date,
    load_id,
    line_number
from readings
