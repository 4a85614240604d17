with own_readings as (
    select * from {{ ref('stg_hpcpack__job_counters') }}
    where {{ is_changed_job() }}
),

readings as (
    select
        own.*,
        jobs.run_key,
        coalesce(jobs.user_key, {{ unknown_member_key() }}) as user_key,
        coalesce(jobs.group_key, {{ unknown_member_key() }}) as group_key,
        coalesce(jobs.queue_key, {{ unknown_member_key() }}) as queue_key
    from own_readings as own
    left join {{ ref('fct_hpcpack_job') }} as jobs on own.cluster = jobs.cluster and own.job_number = jobs.job_number
    qualify row_number() over (
        partition by own.record_id
        order by {{ hpcpack_nearest_run('own.row_time') }}
    ) = 1
)

select
    record_id as reading_id,
    run_key,
    cluster,
    cast(job_number as varchar) as job_id,
    job_number,
    row_time,
    total_task_count as task_count,
    configuring_task_count,
    submitted_task_count,
    validating_task_count,
    queued_task_count,
    dispatching_task_count,
    running_task_count,
    finishing_task_count,
    finished_task_count,
    failed_task_count,
    canceling_task_count,
    canceled_task_count,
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
