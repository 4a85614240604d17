with jobs as (
    select
        *,
        -- The jobcomp log gives the size before a resize no length.
        route = 'jobcomp' and state_name = 'RESIZING' as lacks_its_start
    from {{ ref('int_slurm__jobs') }}
    where {{ is_changed_job() }} and is_ended
),

hosts as (select * from {{ ref('int_slurm__hosts') }}),

states as (select * from {{ ref('slurm_states') }})

select
    jobs.record_key as run_key,
    jobs.job_key,
    jobs.cluster,
    jobs.job_number,
    {{ text_before('jobs.job_id', '_') }} as job_id,
    jobs.array_index,
    jobs.job_name,
    jobs.user_name,
    jobs.group_name,
    jobs.partition_name as queue_name,
    jobs.account,
    jobs.qos,
    {{ epoch_to_instant('jobs.submit_time') }} as submitted_at,
    {{ epoch_to_instant('jobs.eligible_time') }} as eligible_at,
    case
        when
            jobs.has_started
            then {{ epoch_to_instant('if(jobs.overlaps_earlier, jobs.submit_time, jobs.start_time)') }}
    end as started_at,
    {{ epoch_to_instant('jobs.end_time') }} as ended_at,
    coalesce(states.outcome, 'unknown') as outcome,
    if(states.state is null, jobs.state_name, states.meaning) as end_reason,
    -- A job that Slurm ended shows 0:0, and so does any failure in the JSON of 22.05.
    case
        when jobs.has_started and (jobs.exit_status > 0 or jobs.state_name = 'COMPLETED') then jobs.exit_status
    end as exit_code,
    nullif(jobs.exit_signal, 0) as signal,
    if(jobs.cpus > 0, jobs.cpus, null) as cores,
    if(jobs.nodes > 0, jobs.nodes, null) as nodes,
    jobs.gpus,
    jobs.gpu_type,
    -- Slurm does not record how many CPUs each of several nodes gave.
    if(
        hosts.node_list is null,
        {{ host_entry('jobs.node_list', 'if(jobs.cpus > 0, jobs.cpus, null)') }},
        hosts.host_list
    )
        as host_list,
    case
        when not jobs.overlaps_earlier then jobs.elapsed_seconds
        when jobs.elapsed_seconds is not null then least(jobs.elapsed_seconds, jobs.end_time - jobs.submit_time)
    end as elapsed_seconds,
    jobs.has_requested_gpus_only or jobs.lacks_its_start as is_estimated,
    false as is_gpu_count_guessed,
    not jobs.is_after_resize and not jobs.lacks_its_start as is_wait_known,
    case
        when not jobs.has_impossible_cpu and (jobs.counts_absent_steps or not jobs.has_partial_steps)
            then jobs.cpu_seconds
    end as cpu_seconds,
    if(jobs.has_partial_steps, null, jobs.peak_memory_bytes) as max_memory_bytes,
    try_cast({{ slurm_tres('jobs.alloctres', 'billing') }} as double) as logged_weight,
    jobs.requested_cpus as requested_cores,
    jobs.memory_bytes as requested_memory_bytes,
    'mem' as memory_request_form,
    if(jobs.has_several_tasks or jobs.nodes > 1, 'ntasks-per-node', 'cpus-per-task') as core_request_form,
    false as is_memory_per_core,
    if(jobs.concurrent_memory_bytes > max_memory_bytes, jobs.concurrent_memory_bytes, null) as concurrent_memory_bytes,
    jobs.has_unsampled_step as may_lack_peak,
    false as has_uneven_parts,
    jobs.energy_joules,
    jobs.wait_reason,
    jobs.priority,
    nullif(jobs.raw_job_id, jobs.job_number) as raw_job_number,
    -- A year is what some partitions give a job with no limit.
    if(jobs.limit_seconds < 365 * 86400, jobs.limit_seconds, null) as requested_wall_seconds,
    case
        when {{ is_past_calendar('greatest(jobs.submit_time, jobs.start_time, jobs.end_time)') }}
            then 'a time is past the year 2100'
        when hosts.node_list is not null and hosts.host_list is null then 'its host list is unreadable or too long'
        when jobs.has_ambiguous_times then 'its local times fit both of the repeated hours'
        when jobs.has_doubtful_zone then 'two exports give its times in different zones'
        when jobs.lacks_its_start then 'the log lacks its time before a resize'
        when jobs.has_started and jobs.has_uncounted_gpus then 'it holds shares of a GPU, or an unknown kind of GPU'
        when jobs.has_impossible_cpu then 'its CPU time is impossible for its cores'
        when jobs.has_partial_steps then 'some of its steps are absent or were not measured'
    end as data_warning,
    {{ not_recorded(['project', 'integral_core_seconds', 'integral_gpu_seconds', 'max_virtual_memory_bytes']) }},
    jobs.load_id,
    jobs.line_number
from jobs
left join hosts on jobs.node_list = hosts.node_list
left join states on jobs.state_name = states.state
