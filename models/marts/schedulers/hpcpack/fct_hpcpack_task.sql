with own_tasks as (select * from {{ ref('int_hpcpack__tasks') }}),

tasks as ({{ hpcpack_with_run('own_tasks', 'task_key', 'coalesce(own.start_time, own.end_time)') }})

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
    {{ hpcpack_names('task') | join(', ') }},
    change_time as modify_time,
    route,
    user_key,
    group_key,
    queue_key,
    {{ local_date('coalesce(end_time, start_time, submit_time, create_time)', reporting_zone()) }} as date,
    load_id,
    line_number
from tasks
