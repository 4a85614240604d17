with events as (
    select
        *,
        {{ pbs_attempt_key() }} as run_key
    from {{ ref('int_pbs__events') }}
    where
        record_type in ('u', 'c', 'e', 'E', 'R')
        and job_number in (
            select releases.job_number from {{ ref('stg_pbs__records') }} as releases
            where {{ is_changed_job() }} and releases.record_type = 'u'
        )
),

loads as (select * from {{ ref('stg_ledger__loads') }}),

records as (
    select
        events.*,
        loads.input_timezone,
        {{ pbs_logged_at('events.stamp') }} as logged_at
    from events
    left join loads on events.load_id = loads.load_id
),

-- The record that ends a run has its moment in UTC too, and so shows by how much the input zone is wrong.
ends as (
    select
        run_key,
        start_time,
        end_time,
        epoch({{ in_order_before('logged_at', epoch_to_instant('end_time + 450'), 'input_timezone') }}) as logged_time,
        round((logged_time - end_time) / 900) * 900 as zone_error
    from records
    where record_type in ('E', 'R') and end_time >= start_time and not {{ is_past_calendar('end_time') }}
    qualify row_number() over (partition by run_key order by end_time desc, record_id asc) = 1
),

-- A u record ends a phase. The last phase has an e record, or else only the c that began it.
phases as (
    select distinct
        records.run_key,
        records.record_type <> 'u' as is_last,
        records.cores,
        records.gpus,
        if(records.record_type = 'c', null, records.used_wall_seconds) as logged_seconds,
        ends.start_time,
        epoch({{ in_order_before(
            'records.logged_at', epoch_to_instant('ends.end_time + ends.zone_error'), 'records.input_timezone'
        ) }}) - ends.zone_error as stamp_time,
        if(is_last, ends.end_time, least(greatest(stamp_time, ends.start_time), ends.end_time)) as end_time
    from records
    inner join ends on records.run_key = ends.run_key
    where records.record_type in ('u', 'c', 'e')
    qualify
        records.record_type = 'u' or row_number() over (
            partition by records.run_key, records.record_type = 'u'
            order by records.record_type desc, records.stamp desc, records.cores asc, records.record_id asc
        ) = 1
),

timed as (
    select
        *,
        -- The logged wall time leaves out suspension, but from the third phase on OpenPBS gets it wrong.
        least(
            end_time - lag(end_time, 1, start_time) over in_order,
            if(row_number() over in_order <= 2, logged_seconds, null)
        ) as seconds
    from phases
    window in_order as (
        partition by run_key order by is_last asc, end_time asc, cores desc, gpus desc, logged_seconds asc
    )
)

select
    run_key,
    sum(seconds) as wall_seconds,
    sum(cores * seconds) as core_seconds,
    sum(gpus * seconds) as gpu_seconds
from timed
group by run_key
having bool_or(is_last) and not bool_and(is_last)
