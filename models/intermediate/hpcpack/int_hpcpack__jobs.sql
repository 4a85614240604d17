{% set same_run = ['cluster', 'job_number', 'use_of_id', 'requeue_id'] %}
{% set of_a_reading = [
    'record_id', 'is_ended', 'is_only_reading', 'first_time', 'last_time', 'has_local_times', 'input_timezone',
    'is_runtime_unit_proven',
] %}

with ranked as (
    select
        *,
        -- Routes in UTC come first: a local time may be in the wrong zone, and has lost its fraction.
        row_number() over (
            partition by cluster, job_number, use_of_id, requeue_id
            order by
                is_ended desc,
                coalesce(has_local_times, false) asc,
                list_position(['history_view', 'history_cmdlet', 'api', 'rest', 'cmdlet'], route) asc,
                greatest(last_time, row_time) desc nulls last,
                record_id asc
        ) as place,
        bool_or(is_ended) over (partition by cluster, job_number, use_of_id, requeue_id) as has_ended
    from {{ ref('int_hpcpack__job_readings') }}
    where not is_only_reading
),

merged as (
    select
        {{ same_run | join(', ') }},
        has_ended,
        {{ hpcpack_merged(same_run + of_a_reading + ['place', 'has_ended', 'is_past_calendar']) }},
        arg_min(route, place) filter (where history_runtime is not null) as runtime_route,
        arg_min(input_timezone, place) filter (where has_local_times and place = 1) as local_zone,
        coalesce(bool_or(is_runtime_unit_proven), false) as is_runtime_unit_proven,
        bool_or(is_past_calendar) as is_past_calendar
    from ranked
    group by cluster, job_number, use_of_id, requeue_id, has_ended
    union all by name
    select
        * exclude ({{ of_a_reading | join(', ') }}),
        is_ended as has_ended,
        if(history_runtime is not null, route, null) as runtime_route,
        if(has_local_times, input_timezone, null) as local_zone,
        coalesce(is_runtime_unit_proven, false) as is_runtime_unit_proven
    from {{ ref('int_hpcpack__job_readings') }}
    where is_only_reading
),

-- In the hour that a clock repeats, a local time was given its later reading. That may put it out of order.
ordered as (
    select
        * exclude (submit_time, start_time, end_time),
        -- Where the end could be either, the shorter run: it cannot make Runtime look too small.
        {{ in_order_before('end_time', 'end_time - interval 1 second', 'local_zone') }} as earlier_end_time,
        if(earlier_end_time >= start_time, earlier_end_time, end_time) as settled_end_time,
        {{ in_order_before('start_time', 'end_time', 'local_zone') }} as settled_start_time,
        {{ in_order_before('submit_time', 'settled_start_time', 'local_zone') }} as submit_time
    from merged
),

implied as (
    select
        * exclude (settled_start_time, settled_end_time, earlier_end_time),
        settled_end_time as end_time,
        settled_start_time as start_time,
        {{ seconds_between('settled_start_time', 'settled_end_time') }} as wall_seconds,
        total_cpu_time / 1e3 as cpu_seconds,
        -- Stamps can be whole seconds, so a short job's cores are only known roughly.
        history_runtime / 1e6 / greatest(wall_seconds - 1, 0.001) as most_cores_if_microseconds,
        history_runtime / 1e3 / (wall_seconds + 1) as least_cores_if_milliseconds,
        if(runtime_route = 'history_cmdlet', 'microseconds', 'milliseconds') as usual_unit,
        -- More CPU time than core time rules microseconds out.
        coalesce(cpu_seconds <= 10 + 2 * history_runtime / 1e6, true) as can_be_microseconds
    from ordered
)

select
    * exclude (most_cores_if_microseconds, least_cores_if_milliseconds, can_be_microseconds, usual_unit),
    {{ stable_key(["'hpcpack'", 'cluster', 'job_number', 'use_of_id']) }} as job_key,
    {{ stable_key(["'hpcpack'", 'cluster', 'job_number', 'use_of_id', 'requeue_id']) }} as job_run_key,
    lower(owner) as user_name,
    case
        when history_runtime is null then null
        when {{ cluster_setting('runtime_unit') }} is not null then {{ cluster_setting('runtime_unit') }}
        when
            usual_unit = 'microseconds'
            and history_runtime / 1e3 >= 0.9 * (wall_seconds - 1)
            and history_runtime > 0
            and (most_cores_if_microseconds < 0.1 or (not can_be_microseconds and most_cores_if_microseconds < 0.9))
            then 'milliseconds'
        when
            usual_unit = 'milliseconds'
            and can_be_microseconds
            and not is_runtime_unit_proven
            and least_cores_if_milliseconds > greatest(500, 2 * coalesce(max_cores, 0))
            and most_cores_if_microseconds >= 0.9
            then 'microseconds'
        else usual_unit
    end as runtime_unit,
    coalesce(runtime_unit <> usual_unit and {{ cluster_setting('runtime_unit') }} is null, false) as is_unit_inferred
from implied
