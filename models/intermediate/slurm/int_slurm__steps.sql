with readings as (
    select * from {{ ref('stg_slurm__readings') }}
    where {{ is_changed_job() }} and step_id is not null
),

attempts as (
    select * from {{ ref('int_slurm__allocations') }}
    where {{ is_changed_job() }}
),

-- A step's Submit is its own start, so it belongs to the attempt that was the current one then.
attached as (
    select
        readings.*,
        attempts.record_key,
        if(attempts.is_ended, attempts.record_key, null) as run_key,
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
    'max_rss_bytes', 'total_rss_bytes', 'gpu_utilization_percent', 'energy_joules', 'load_id', 'line_number',
] %}
{% set keys = 'step_key, cluster, job_number, job_id, step_id, record_key, run_key'
    ~ ', job_user_name, job_group_name, job_queue_name' %}
merged as (
    select
        {{ keys }},
    {% for name in values %}
        arg_min({{ name }}, place) as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from ranked
    group by {{ keys }}
    union all
    select {{ keys }}, {{ values | join(', ') }}
    from attached
    anti join repeated using (step_key)
)

select
    *,
    -- As seff has it: the sum of the tasks' peaks, else the largest task's peak for each task.
    coalesce(nullif(total_rss_bytes, 0), try(max_rss_bytes * coalesce(task_count, 1))) as peak_memory_bytes
from merged
