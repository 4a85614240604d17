with own_tasks as (select * from {{ ref('int_hpcpack__tasks') }}),

tasks as (
    select
        own.*,
        jobs.run_key,
        coalesce(jobs.user_key, {{ unknown_member_key() }}) as user_key,
        coalesce(jobs.group_key, {{ unknown_member_key() }}) as group_key,
        coalesce(jobs.queue_key, {{ unknown_member_key() }}) as queue_key
    from own_tasks as own
    left join {{ ref('fct_hpcpack_job') }} as jobs on own.cluster = jobs.cluster and own.job_number = jobs.job_number
    qualify row_number() over (
        partition by own.task_key
        order by {{ hpcpack_nearest_run('coalesce(own.start_time, own.end_time)') }}
    ) = 1
)

select
    task_key,
    run_key,
    cluster,
    cast(job_number as varchar) as job_id,
    job_number,
    concat_ws('.', job_number, job_task_id, nullif(instance_id, 0)) as task_id,
    instance_id = 0 and (
        coalesce(task_type <> 'Basic', false)
        or max(instance_id) over (partition by cluster, job_number, use_of_id, job_task_id) > 0
    ) as is_master,
    create_time,
    submit_time,
    start_time,
    end_time,
    change_time,
    row_time,
    name,
    state,
    unit_type,
    error_message,
    error_params,
    allocated_nodes,
    allocated_sockets,
    allocated_cores,
    process_ids,
    timestamp,
    task_type,
    allocated_core_ids,
    command_line,
    id,
    requeue_id,
    min_cores,
    max_cores,
    min_sockets,
    max_sockets,
    min_nodes,
    max_nodes,
    runtime_seconds,
    error_code,
    total_cpu_time,
    total_user_time,
    total_kernel_time,
    memory_used,
    total_node_count,
    total_socket_count,
    total_core_count,
    job_task_id,
    instance_id,
    exit_code,
    has_runtime,
    is_exclusive,
    change_time as modify_time,
    route,
    user_key,
    group_key,
    queue_key,
    {{ local_date('coalesce(end_time, start_time, submit_time, create_time)', reporting_zone()) }} as date,
    load_id,
    line_number
from tasks
