with histories as (select * from {{ ref('int_pbs__histories') }}),

with_last_times as (
    select
        *,
        max(coalesce(end_time, latest_time)) filter (where record_type = 'R') over (partition by history_id)
            as last_requeue_time,
        record_type in ('D', 'A') and latest_time >= coalesce(last_requeue_time, latest_time) as is_deletion
    from histories
),

jobs as (
    select
        cluster,
        server,
        job_number,
        array_index,
        job_ctime,
        history_id,
        arg_min(record_id, place) filter (where is_deletion) as deletion_record_id,
        arg_min(record_type, place) filter (where is_deletion) as deletion_type,
        -- Under a bare Q record the owner is unknown: the requestor is whoever deleted the job.
        coalesce(
            arg_max(record_id, place) filter (where user_name is not null),
            arg_max(record_id, place) filter (where queue_name is not null),
            deletion_record_id
        ) as described_by_record_id,
        coalesce(job_ctime, min(earliest_time) filter (where record_type = 'Q')) as submit_time,
        min(earliest_time) filter (where is_deletion) as earliest_time,
        min(latest_time) filter (where is_deletion) as latest_time,
        max(start_time) as last_start_time,
        max(end_time) filter (where record_type = 'E') as last_end_time,
        -- A running job that is deleted gets an E record, now or in a later file.
        not bool_or(record_type = 'M') and (
            not bool_or(record_type in ('S', 'T', 'E', 'R'))
            or coalesce(
                any_value(last_requeue_time) >= coalesce(greatest(last_start_time, last_end_time - 2), 0)
                and coalesce(last_end_time < min(latest_time) filter (where is_deletion) - 2, true),
                false
            )
        ) as was_queued
    from with_last_times
    group by cluster, server, job_number, array_index, job_ctime, history_id
    having deletion_record_id is not null
),

-- TORQUE before 2.5 writes an array's parent as a plain id.
array_members as (
    select * from histories
    where array_index is not null
)

select
    jobs.deletion_record_id,
    jobs.deletion_type,
    jobs.described_by_record_id,
    {{ pbs_job_key("coalesce(job_ctime, history_id)") }} as job_key,
    jobs.submit_time,
    if(jobs.earliest_time < greatest(jobs.submit_time, jobs.last_start_time), jobs.latest_time, jobs.earliest_time)
        as delete_time,
    jobs.was_queued
from jobs
where
    jobs.array_index is not null
    or not exists (
        select 1 from array_members
        where
            array_members.cluster = jobs.cluster
            and array_members.job_number = jobs.job_number
            and abs(array_members.earliest_time - jobs.earliest_time) < 30 * 86400
    )
