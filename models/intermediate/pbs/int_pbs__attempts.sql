with records as (
    select
        record_id,
        record_type,
        stamp,
        has_usage,
        end_time,
        {{ pbs_attempt_key() }} as attempt_key,
        {{ pbs_job_key() }} as job_key
    from {{ ref('stg_pbs__records') }}
    where
        {{ is_changed_job() }}
        and not is_array_parent
        and (record_type = 'E' or (record_type = 'R' and start_time is not null))
),

histories as (select * from {{ ref('int_pbs__histories') }}),

requeues as (select * from {{ ref('int_pbs__requeues') }}),

deletions as (select * from {{ ref('int_pbs__deletions') }}),

deleted_while_running as (
    select
        job_key,
        max(deletion_type) as deletion_type
    from deletions
    where not was_queued
    group by job_key
),

-- Pro often writes one R record twice, the second time without usage.
reported as (
    select
        attempt_key,
        any_value(job_key) as job_key,
        arg_max(record_id, (has_usage, record_type = 'E', stamp, record_id)) as record_id,
        max(end_time) as end_time,
        bool_and(record_type = 'R') as is_requeued
    from records
    group by attempt_key
),

starts as (
    select
        {{ pbs_attempt_key() }} as attempt_key,
        any_value({{ pbs_job_key() }}) as job_key,
        min(record_id) as record_id
    from histories
    where record_type in ('S', 'T') and start_time is not null
    group by attempt_key
)

select
    reported.attempt_key as run_key,
    reported.job_key,
    reported.record_id,
    'reported' as evidence,
    -- An R before the attempt's end was for a launch that failed in the same second.
    reported.is_requeued or coalesce(requeues.last_requeue_time >= reported.end_time - 2, false) as is_requeued,
    deleted_while_running.deletion_type,
    cast(null as double) as submit_time,
    cast(null as double) as end_time
from reported
left join requeues on reported.attempt_key = requeues.attempt_key
left join deleted_while_running on reported.job_key = deleted_while_running.job_key

union all

select
    starts.attempt_key as run_key,
    starts.job_key,
    starts.record_id,
    'stamp' as evidence,
    requeues.last_requeue_time is not null as is_requeued,
    if(is_requeued, null, 'A') as deletion_type,
    null as submit_time,
    requeues.end_time
from starts
inner join requeues on starts.attempt_key = requeues.attempt_key
where starts.attempt_key not in (select reported.attempt_key from reported)

union all

select
    deletion_record_id as run_key,
    job_key,
    described_by_record_id as record_id,
    'deleted' as evidence,
    false as is_requeued,
    deletion_type,
    submit_time,
    delete_time as end_time
from deletions
where was_queued
