with events as (select * from {{ ref('int_sge__events') }}),

failure_codes as (select * from {{ ref('sge_failure_codes') }}),

-- Most job numbers have one record and need no sorting.
attempts as (
    select
        events.record_id,
        events.cluster,
        events.job_number,
        events.task_number,
        events.owner,
        events.job_name,
        events.failed,
        events.submission_time,
        events.start_time,
        events.end_time,
        events.start_time is null or coalesce(failure_codes.is_retried, false) as is_retried
    from events
    left join failure_codes on events.failed = failure_codes.failed
    where
        events.pe_taskid is null
        and hash(events.job_number, events.task_number) in (
            select hash(troubled.job_number, troubled.task_number) from events as troubled
            where troubled.failed <> 0 or troubled.start_time is null
        )
),

-- A requeue resets submission_time and job numbers wrap, so neither alone tells which records are one job.
linked as (
    select
        *,
        row_number() over in_order as place,
        coalesce(submission_time, start_time) - lag(coalesce(end_time, submission_time)) over in_order as seconds_apart,
        -- After a record with no end, the gap takes in that attempt's wait and run.
        if(lag(end_time) over in_order is null, 30, 7) * 86400 as most_seconds_apart,
        coalesce(
            (lag(is_retried) over in_order and coalesce(seconds_apart, 0) <= most_seconds_apart)
            or (
                -- A rerun after a lost host has no retry code.
                lag(failed) over in_order <> 0
                and lag(submission_time) over in_order = submission_time
                and lag(start_time) over in_order < start_time
            ),
            false
        ) as continues_job
    from attempts
    window in_order as (
        partition by cluster, job_number, task_number, owner, job_name
        order by coalesce(start_time, submission_time) nulls first, end_time nulls first, record_id
    )
)

select
    record_id,
    last_value(if(continues_job, null, record_id) ignore nulls) over (
        partition by cluster, job_number, task_number, owner, job_name order by place
    ) as job_key
from linked
