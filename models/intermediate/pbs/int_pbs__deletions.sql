with histories as (select * from {{ ref('int_pbs__histories') }}),

with_last_stamps as (
    select
        *,
        {% for name, types in {'requeue': "'R'", 'run': "'S', 'T', 'E'"}.items() %}
            max(stamp) filter (where record_type in ({{ types }})) over (partition by history_id) as last_{{ name }},
        {% endfor %}
        record_type in ('D', 'A') and stamp >= coalesce(last_requeue, stamp) as is_deletion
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
        -- A running job that is deleted gets an E record, now or in a later file.
        coalesce(any_value(last_requeue) >= any_value(last_run), any_value(last_run) is null)
        and not bool_or(record_type = 'M') as was_queued
    from with_last_stamps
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
    if(jobs.earliest_time < jobs.submit_time, jobs.latest_time, jobs.earliest_time) as delete_time,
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
