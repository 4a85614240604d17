with lines as (
    select * from {{ ref('int_swf__lines') }}
    where is_run
),

-- A part with no submit time waits from the end of the part on the line before it. Nothing else orders them.
chained as (
    select
        *,
        count(submit_time) over (partition by cluster, job_number, time_zero order by load_id, line_number) as chain
    from lines
    where is_part
),

queued as (
    select
        * exclude (chain),
        max(submit_time) over in_chain
        + sum(coalesce(wait_seconds, 0) + coalesce(run_seconds, 0)) over in_chain
        - (coalesce(wait_seconds, 0) + coalesce(run_seconds, 0)) as queued_time
    from chained
    window in_chain as (partition by cluster, job_number, time_zero, chain order by load_id, line_number)
    union all
    select
        *,
        submit_time as queued_time
    from lines
    where not is_part
),

started as (
    select
        *,
        case
            when run_seconds > 0 then true
            when status = 5 then run_seconds = 0 and allocated_processors > 0
            else run_seconds = 0 or allocated_processors > 0
        end is true as has_run,
        queued_time + coalesce(wait_seconds, 0) as left_queue_time,
        coalesce(allocated_processors, requested_processors) as processors
    from queued
)

select
    record_id as run_key,
    if(is_part, {{ stable_key(["'swf'", 'cluster', 'job_number', 'time_zero']) }}, record_id) as job_key,
    cluster,
    job_number,
    cast(job_number as varchar) as job_id,
    cast(executable_number as varchar) as job_name,
    user_name,
    group_name,
    queue_name,
    {{ epoch_to_instant('queued_time') }} as submitted_at,
    {{ epoch_to_instant('if(has_run, left_queue_time, null)') }} as started_at,
    {{ epoch_to_instant('left_queue_time + if(has_run, run_seconds, 0)') }} as ended_at,
    run_seconds as elapsed_seconds,
    case
        when status in (1, 3) then 'completed'
        when status in (0, 4) then 'failed'
        when status = 2 then 'requeued'
        when status = 5 then 'cancelled'
        else 'unknown'
    end as outcome,
    processors as cores,
    allocated_processors is null and processors is not null as is_estimated,
    false as is_gpu_count_guessed,
    wait_seconds is not null as is_wait_known,
    average_cpu_seconds * processors as cpu_seconds,
    used_memory_bytes * processors as max_memory_bytes,
    requested_processors as requested_cores,
    requested_memory_bytes * coalesce(requested_processors, processors) as requested_memory_bytes,
    true as is_memory_per_core,
    requested_seconds as requested_wall_seconds,
    case
        when {{ is_past_calendar('left_queue_time + coalesce(run_seconds, 0)') }} then 'a time is past the year 2100'
        when queued_time is null then 'the first part of its job is missing'
    end as data_warning,
    {{ not_recorded([
        'array_index', 'account', 'project', 'qos', 'eligible_at', 'end_reason', 'exit_code', 'signal', 'nodes',
        'gpus', 'gpu_type', 'host_list', 'integral_core_seconds', 'integral_gpu_seconds', 'max_virtual_memory_bytes',
        'logged_weight', 'memory_request_form', 'core_request_form', 'concurrent_memory_bytes', 'energy_joules',
        'wait_reason', 'priority', 'raw_job_number', 'may_lack_peak', 'has_uneven_parts',
    ]) }},
    load_id,
    line_number
from started
