{% set same_id = 'cluster, server, job_number, array_index' %}

-- Only a job that was deleted, aborted or requeued needs its records read in order.
with troubled as (
    select
        job_number,
        array_index
    from {{ ref('stg_pbs__records') }}
    where {{ is_changed_job() }} and record_type in ('D', 'A', 'R')
),

records as (
    select * from {{ ref('stg_pbs__records') }}
    where
        {{ is_changed_job() }}
        and job_number in (select troubled.job_number from troubled)
        -- A plain id may be an old TORQUE array's parent, which only its members give away.
        and (
            hash(job_number, array_index) in (select hash(troubled.job_number, troubled.array_index) from troubled)
            or job_number in (
                select troubled.job_number from troubled
                where troubled.array_index is null
            )
        )
        and record_type in ('Q', 'S', 'T', 'R', 'D', 'A', 'E', 'M')
        and not is_array_parent
),

loads as (select * from {{ ref('stg_ledger__loads') }}),

-- Lines that a routing queue writes in one second can only be told apart by their order in the file.
ordered as (
    select
        records.*,
        loads.input_timezone,
        row_number() over in_order as place,
        {{ seconds_between('lag(records.stamp) over in_order', 'records.stamp') }} as seconds_apart,
        -- A bare record has no ctime, so a job under a reused id is told from the last by the silence between them.
        seconds_apart > case
            when records.ctime = lag(records.ctime ignore nulls) over in_order then null
            when lag(records.record_type) over in_order in ('E', 'D', 'A', 'M')
                then if(records.record_type = 'Q', 3600, 30 * 86400)
            else if(records.record_type = 'Q', 30, 180) * 86400
        end as follows_silence
    from records
    left join loads on records.load_id = loads.load_id
    window in_order as (
        partition by records.cluster, records.server, records.job_number, records.array_index
        order by
            records.stamp, strpos('QSTRDAEM', records.record_type), records.etime is not null,
            records.load_id, records.line_number
    )
),

stretches as (
    select
        *,
        count(*) filter (where follows_silence) over (partition by {{ same_id }} order by place) as stretch
    from ordered
),

marked as (
    select
        *,
        row_number() over in_stretch = 1 or coalesce(ctime <> lag(ctime ignore nulls) over in_stretch, false)
            as is_new_job
    from stretches
    window in_stretch as (partition by {{ same_id }}, stretch order by place)
),

numbered as (
    select
        *,
        last_value(if(is_new_job, record_id, null) ignore nulls) over (
            partition by {{ same_id }} order by place
        ) as history_id,
        -- When the clock goes back a stamp has two readings. DuckDB gives the later one.
        timezone(input_timezone, stamp) as later_reading,
        if(
            timezone(input_timezone, later_reading - to_seconds(3600)) = stamp,
            later_reading - to_seconds(3600),
            later_reading
        ) as earlier_reading,
        case record_type when 'S' then start_time when 'E' then end_time when 'Q' then qtime end as same_moment,
        least(abs(epoch(earlier_reading) - same_moment), abs(epoch(later_reading) - same_moment)) as seconds_off,
        -- A record that also has its moment in UTC shows by how much the input zone is wrong.
        case
            when seconds_off < 450 then 0
            when seconds_off < 27 * 3600 and (seconds_off + 120) % 900 < 240
                then round((epoch(later_reading) - same_moment) / 900) * 900
        end as zone_error
    from marked
),

corrected as (
    select
        *,
        -- A server can write a Q record again long after its qtime, so only the first is trusted.
        to_seconds(coalesce(
            arg_max(zone_error, if(record_type = 'Q', -place, place)) over (partition by history_id), 0
        )) as correction,
        max(ctime) over (partition by history_id) as job_ctime
    from numbered
)

select
    record_id,
    history_id,
    place,
    cluster,
    server,
    job_number,
    array_index,
    record_type,
    stamp,
    job_ctime,
    ctime,
    start_time,
    end_time,
    user_name,
    queue_name,
    epoch(earlier_reading - correction) as earliest_time,
    epoch(later_reading - correction) as latest_time
from corrected
