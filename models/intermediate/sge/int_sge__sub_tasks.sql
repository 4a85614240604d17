with sub_tasks as (
    select * from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }} and pe_taskid is not null and not is_intermediate
),

masters as (
    select
        *,
        -- The last piece of a reporting file starts later than its job did.
        least(start_time, end_time - ru_wallclock) as first_time
    from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }} and pe_taskid is null and start_time is not null and not is_intermediate
),

cut_records as (
    select * from {{ ref('int_sge__cut_records') }}
    where {{ is_changed_job() }}
),

candidates as (
    select
        sub_tasks.record_id,
        sub_tasks.cluster,
        sub_tasks.job_number,
        masters.record_id as master_record_id,
        masters.start_time as master_start_time,
        coalesce(sub_tasks.start_time, sub_tasks.submission_time) as launch_time,
        greatest(masters.first_time - launch_time, launch_time - masters.end_time, 0) as seconds_outside
    from sub_tasks
    inner join masters
        on
            sub_tasks.cluster = masters.cluster
            and sub_tasks.job_number = masters.job_number
            and sub_tasks.task_number is not distinct from masters.task_number
    where masters.record_id not in (
        select cut_records.record_id from cut_records
        where cut_records.is_also_whole
    )
)

select
    record_id,
    cluster,
    job_number,
    master_record_id
from candidates
where launch_time is not null and seconds_outside <= 300  -- The hosts' clocks may differ.
qualify
    row_number()
        over (partition by record_id order by seconds_outside asc, master_start_time desc, master_record_id asc)
    = 1
