-- The copy that the job router made has the usage.
with jobs as (
    select * from {{ ref('int_htcondor__jobs') }}
    where routed_to_job_id is null
),

timed as (
    select
        *,
        remote_wall_clock_seconds as total_seconds,
        coalesce(completion_date, entered_current_status) as left_time,
        coalesce(job_current_start_date, job_start_date) as logged_start,
        coalesce(logged_start, if(total_seconds > 0, left_time - total_seconds, null)) as last_start,
        last_remote_wall_clock_seconds is null and coalesce(num_shadow_starts > 1, false) as is_length_from_dates,
        least(
            total_seconds,
            if(is_length_from_dates, {{ measured('left_time - job_current_start_date') }}, null),
            last_remote_wall_clock_seconds
        ) as last_seconds,
        total_seconds - last_seconds as earlier_seconds,
        if(job_start_date < last_start, job_start_date, last_start - earlier_seconds) as earlier_start,
        remote_user_cpu_seconds + coalesce(remote_sys_cpu_seconds, 0) as last_cpu_seconds
    from jobs
),

sized as (
    select
        *,
        coalesce(job_universe in (7, 12), false) as holds_no_slot,
        coalesce(job_universe = 9, false) as is_grid,
        coalesce(job_universe = 11, false) as is_parallel,
        list_transform(
            string_split(if(is_parallel, coalesce(all_remote_hosts, last_remote_host), last_remote_host), ','),
            lambda slot: trim(string_split(slot, '@')[-1])
        ) as slot_hosts,
        if(is_parallel, coalesce(max_hosts, 1), 1) as asked_slots,
        if(is_parallel and all_remote_hosts is not null, len(slot_hosts), asked_slots) as slots,
        if(is_parallel, null, coalesce(cpus_provisioned, machine_attr_cpus0)) as given_cores,
        coalesce(given_cores, request_cpus, 1) as slot_cores,
        coalesce(gpus_provisioned, request_gpus, if(has_gpu_formula, null, 0)) as slot_gpus,
        case
            when not holds_no_slot and not is_grid then map_entries(list_aggregate(slot_hosts, 'histogram'))
        end as hosts
    from timed
),

-- Of all earlier attempts only sums survive, so they are one run.
attempts as (
    select
        *,
        unnest(if(earlier_seconds > 0 and last_start is not null, [true, false], [true])) as is_last
    from sized
)

select
    if(is_last, run_key, {{ stable_key(['job_key', "'earlier'"]) }}) as run_key,
    job_key,
    cluster,
    job_number,
    cast(job_number as varchar) as job_id,
    proc_id as array_index,
    job_batch_name as job_name,
    owner as user_name,
    acct_group as group_name,
    project_name as account,
    {{ epoch_to_instant('q_date') }} as submitted_at,
    {{ epoch_to_instant('if(is_last, last_start, earlier_start)') }} as started_at,
    {{ epoch_to_instant(
        'if(is_last, coalesce(completion_date, last_start + last_seconds, left_time), earlier_start + earlier_seconds)'
    ) }} as ended_at,
    if(is_last, last_seconds, earlier_seconds) as elapsed_seconds,
    case
        when not is_last then 'requeued'
        when job_status = 4 and (exit_by_signal or attempts.exit_code <> 0) then 'failed'
        when job_status = 4 then if(attempts.exit_code = 0, 'completed', 'unknown')
        when hold['code'] in (46, 47) then 'timeout'
        when hold['code'] = 34 and (hold['sub_code'] = 102 or hold['is_memory']) then 'out_of_memory'
        -- 1, 15 and 16 are holds by the user, at submission and for spooling.
        when last_start is not null and hold['code'] not in (1, 15, 16) then 'failed'
        else 'cancelled'
    end as outcome,
    case when is_last and job_status = 3 then 'removed' || coalesce(' in hold ' || hold['code'], '') end as end_reason,
    case when is_last and job_status = 4 and exit_by_signal is not true then attempts.exit_code end as exit_code,
    case when is_last and job_status = 4 and exit_by_signal then exit_signal end as signal,
    case when holds_no_slot then 0 when not is_grid then slots * slot_cores end as cores,
    case when holds_no_slot then 0 when not is_grid then slots * slot_gpus end as gpus,
    len(hosts) as nodes,
    case
        when is_last then array_to_string(
            list_transform(
                hosts, lambda host: {{ host_entry("host['key']", "try_cast(host['value'] * slot_cores as integer)") }}
            ),
            '+'
        )
    end as host_list,
    not is_last
    or is_length_from_dates
    or (not holds_no_slot and not is_grid and (given_cores is null or (gpus_provisioned is null and request_gpus > 0)))
    is true as is_estimated,
    false as is_gpu_count_guessed,
    logged_start is not null or last_start is null as is_wait_known,
    if(
        is_last,
        last_cpu_seconds,
        cumulative_remote_user_cpu_seconds + coalesce(cumulative_remote_sys_cpu_seconds, 0) - last_cpu_seconds
    ) as cpu_seconds,
    if(is_last, resident_set_size_bytes, null) as max_memory_bytes,
    request_cpus * asked_slots as requested_cores,
    request_memory_bytes * asked_slots as requested_memory_bytes,
    coalesce(allowed_job_seconds, allowed_execute_seconds) as requested_wall_seconds,
    false as is_memory_per_core,
    -- The ad may have the peak of one slot alone.
    slots > 1 as may_lack_peak,
    job_prio as priority,
    case
        when {{ is_past_calendar('greatest(q_date, last_start, left_time)') }} then 'a time is past the year 2100'
        when slot_gpus is null then {{ uncounted_gpus_warning() }}
    end as data_warning,
    {{ not_recorded([
        'queue_name', 'project', 'qos', 'eligible_at', 'gpu_type', 'integral_core_seconds', 'integral_gpu_seconds',
        'max_virtual_memory_bytes', 'logged_weight', 'memory_request_form', 'core_request_form',
        'concurrent_memory_bytes', 'energy_joules', 'wait_reason', 'raw_job_number', 'has_uneven_parts',
    ]) }},
    load_id,
    line_number
from attempts
