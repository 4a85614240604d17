with histories as (select * from {{ ref('int_pbs__histories') }}),

-- TORQUE's R record is empty: the attempt that it ends is the one that started last before it.
-- A server that aborts a running job may write no more than that either.
bare_requeues as (
    select * from histories
    where record_type in ('R', 'A') and start_time is null
),

starts as (
    select * from histories
    where start_time is not null
),

matched as (
    select
        starts.cluster,
        starts.server,
        starts.job_number,
        starts.array_index,
        starts.ctime,
        starts.start_time,
        bare_requeues.record_type,
        if(
            bare_requeues.earliest_time >= starts.start_time, bare_requeues.earliest_time, bare_requeues.latest_time
        ) as requeue_time
    from bare_requeues
    inner join starts
        on bare_requeues.history_id = starts.history_id and bare_requeues.latest_time >= starts.start_time
    -- A start in the very second of the requeue is more likely the next attempt.
    qualify row_number() over (
        partition by bare_requeues.record_id
        order by starts.start_time < bare_requeues.earliest_time desc, starts.start_time desc
    ) = 1
)

select
    {{ pbs_attempt_key() }} as attempt_key,
    min(requeue_time) as end_time,
    max(requeue_time) filter (where record_type = 'R') as last_requeue_time
from matched
group by attempt_key
