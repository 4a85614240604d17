with written as (
    select * from {{ ref('stg_slurm__readings') }}
    where {{ is_changed_job() }} and step_id is not null
),

attempts as not materialized (select * from {{ ref('int_slurm__attempts') }}),

-- The steps of an export that was read in the wrong zone move with their job.
shifts as (
    select
        cluster,
        job_id,
        shift['load_id'] as load_id,
        min(shift['seconds']) as seconds
    from attempts, unnest(zone_shifts) as listed (shift)
    where zone_shifts is not null
    group by all
),

readings as (
    select
        written.* replace (
            written.submit_time - coalesce(shifts.seconds, 0) as submit_time,
            written.start_time - coalesce(shifts.seconds, 0) as start_time,
            written.end_time - coalesce(shifts.seconds, 0) as end_time
        )
    from written
    left join shifts
        on written.cluster = shifts.cluster and written.job_id = shifts.job_id and written.load_id = shifts.load_id
),

-- A step's Submit is its own start, so it belongs to the attempt that was the current one then.
attached as (
    select
        readings.*,
        attempts.record_key,
        if(attempts.is_ended, attempts.record_key, null) as run_key,
        attempts.record_time as attempt_time,
        attempts.is_after_resize,
        attempts.user_name as job_user_name,
        attempts.group_name as job_group_name,
        attempts.partition_name as job_queue_name,
        coalesce(cast(attempts.record_key as varchar), 'at ' || readings.start_time, '') as parent,
        {{ stable_key(["'slurm step'", 'readings.cluster', 'readings.job_id', 'readings.step_id', 'parent']) }}
            as step_key
    from readings
    left join attempts
        on
            readings.cluster = attempts.cluster
            and readings.job_id = attempts.job_id
            and attempts.record_time <= coalesce(readings.start_time, readings.submit_time)
            and coalesce(attempts.next_record_time, 1e18) > coalesce(readings.start_time, readings.submit_time)
            and coalesce(attempts.end_time + 86400, 1e18) > coalesce(readings.start_time, readings.submit_time)
),

repeated as (
    select step_key from attached
    group by step_key
    having count(*) > 1
),

ranked as (
    select
        *,
        row_number() over (
            partition by step_key
            order by
                is_ended desc, elapsed_seconds desc nulls last, route = 'sacct' desc, has_local_times asc, record_id asc
        ) as place
    from attached
    semi join repeated using (step_key)
),

{% set values = [
    'is_ended',
    'job_name', 'state_name', 'exit_status', 'exit_signal', 'start_time', 'end_time', 'elapsed_seconds', 'node_count',
    'cpu_count', 'task_count', 'alloctres', 'node_list', 'total_cpu_seconds', 'user_cpu_seconds', 'system_cpu_seconds',
    'sampled_cpu_seconds', 'max_rss_bytes', 'total_rss_bytes', 'gpu_utilization_percent', 'energy_joules', 'load_id',
    'line_number',
] %}
{% set keys = 'step_key, cluster, job_number, job_id, step_id, record_key, run_key'
    ~ ', attempt_time, is_after_resize, job_user_name, job_group_name, job_queue_name' %}
merged as (
    select
        {{ keys }},
    {% for name in values %}
        {{ 'max(' ~ name ~ ')' if name.endswith('cpu_seconds') else 'arg_min(' ~ name ~ ', place)' }}
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from ranked
    group by {{ keys }}
    union all
    select {{ keys }}, {{ values | join(', ') }}
    from attached
    anti join repeated using (step_key)
),

counted as (
    select
        *,
        case when step_id < 'a' then try_cast({{ text_before('step_id', '+') }} as bigint) end as step_number,
        {{ slurm_cpu_seconds() }} as counted_cpu_seconds,
        coalesce({{ slurm_amount(slurm_tres('alloctres', 'cpu')) }}, cpu_count) as cpus,
        coalesce(task_count, case when step_id in ('batch', 'extern', 'interactive') or cpus = 1 then 1 end) as tasks
    from merged
)

select
    * exclude (total_cpu_seconds, counted_cpu_seconds, sampled_cpu_seconds, cpu_count),
    -- TotalCPU can be absent, 0 through a fault, or next to nothing for a step that was killed.
    case
        when counted_cpu_seconds >= 1 then counted_cpu_seconds
        else coalesce(
            greatest(counted_cpu_seconds, {{ measured('sampled_cpu_seconds', '1e12') }}),
            -- A step of which nothing was measured has 0 too.
            if(greatest(max_rss_bytes, total_rss_bytes) > 0, coalesce(total_cpu_seconds, user_cpu_seconds), null)
        )
    end as cpu_seconds,
    -- As seff has it: the sum of the tasks' peaks, else the largest task's peak for each task.
    coalesce(nullif(total_rss_bytes, 0), try(max_rss_bytes * tasks)) as peak_memory_bytes,
    -- With no count of tasks, there may have been one on each CPU.
    if(peak_memory_bytes is null, max_rss_bytes * coalesce(cast(cpus as double), 'inf'), null) as most_memory_bytes
from counted
