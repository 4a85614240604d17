with jobs as (select * from {{ ref('int_hpcpack__jobs') }})

select
    job_run_key,
    if(has_ended, job_run_key, null) as run_key,
    cluster,
    cast(job_number as varchar) as job_id,
    job_number,
    {{ hpcpack_names('job') | join(', ') }},
    change_time as modify_time,
    runtime_unit,
    route,
    user_name,
    {{ member_key('user', 'user_name') }} as user_key,
    {{ unknown_member_key() }} as group_key,
    {{ member_key('queue', 'template') }} as queue_key,
    {{ local_date('coalesce(end_time, start_time, submit_time, create_time)', reporting_zone()) }} as date,
    load_id,
    line_number
from jobs
