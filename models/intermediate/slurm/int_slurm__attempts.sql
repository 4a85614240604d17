with records as (select * from {{ ref('int_slurm__records') }}),

-- A pending range of tasks hands its raw id on to the last of them.
heirs as (
    select
        cluster,
        cast(raw_job_id as varchar) as job_id,
        record_time
    from records
    where array_index is not null and raw_job_id = job_number
),

live as (
    select records.*
    from records
    where
        records.is_ended
        or (records.cluster, records.job_id, records.record_time) not in (
            select
                heirs.cluster,
                heirs.job_id,
                heirs.record_time
            from heirs
        )
),

retried as (
    select
        cluster,
        job_id
    from live
    group by cluster, job_id
    having count(*) > 1
),

-- A requeue submits the job again at the moment that it ends. Any other record under this id is a new job.
linked as (
    select
        cluster,
        job_id,
        record_time,
        lead(record_time) over in_order as next_record_time,
        coalesce(
            record_time - lag(coalesce(end_time, record_time)) over in_order
            <= if(lag({{ slurm_may_go_on('state_name') }} or not is_ended) over in_order, 30 * 86400, 300)
            and lag(user_name) over in_order = user_name,
            false
        ) as continues_job,
        coalesce(lag(state_name) over in_order = 'RESIZING', false) as follows_resize
    from live
    semi join retried using (cluster, job_id)
    window in_order as (partition by cluster, job_id order by record_time)
),

jobs as (
    select
        *,
        max(if(continues_job, null, record_time)) over (partition by cluster, job_id order by record_time)
            as first_record_time
    from linked
)

select
    live.*,
    jobs.next_record_time,
    {{ stable_key(["'slurm'", 'live.cluster', 'live.job_id', 'live.record_time']) }} as record_key,
    if(
        jobs.continues_job,
        {{ stable_key(["'slurm'", 'live.cluster', 'live.job_id', 'jobs.first_record_time']) }},
        record_key
    ) as job_key,
    -- After a resize, a record can keep the job's original start although it is about the time since.
    coalesce(live.start_time < live.submit_time and live.submit_time <= live.end_time, false) as overlaps_earlier,
    overlaps_earlier or coalesce(jobs.follows_resize and jobs.continues_job, false) as is_after_resize
from live
left join jobs on live.cluster = jobs.cluster and live.job_id = jobs.job_id and live.record_time = jobs.record_time
