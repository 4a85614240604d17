with readings as (
    select * from {{ ref('stg_slurm__readings') }}
    where {{ is_changed_job() }} and step_id is not null
),

attempts as (select * from {{ ref('int_slurm__attempts') }}),

-- A step's Submit is its own start, so it belongs to the attempt that was the current one then.
attached as (
    select
        readings.*,
        attempts.record_key,
        coalesce(cast(attempts.record_key as varchar), 'at ' || readings.start_time, '') as parent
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
    select
        cluster,
        job_id,
        step_id,
        parent
    from attached
    group by cluster, job_id, step_id, parent
    having count(*) > 1
),

ranked as (
    select
        *,
        row_number() over (
            partition by cluster, job_id, step_id, parent
            order by
                is_ended desc, elapsed_seconds desc nulls last, route = 'sacct' desc, has_local_times asc, record_id asc
        ) as place
    from attached
    semi join repeated using (cluster, job_id, step_id, parent)
),

{% set values = [
    'is_ended',
    'job_name', 'state_name', 'exit_status', 'exit_signal', 'start_time', 'end_time', 'elapsed_seconds', 'node_count',
    'cpu_count', 'task_count', 'alloctres', 'node_list', 'total_cpu_seconds', 'user_cpu_seconds', 'system_cpu_seconds',
    'max_rss_bytes', 'total_rss_bytes', 'gpu_utilization_percent', 'energy_joules', 'load_id', 'line_number',
] %}
{% set keys = 'cluster, job_number, job_id, step_id, parent, record_key' %}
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
    anti join repeated using (cluster, job_id, step_id, parent)
)

select
    * exclude (parent),
    {{ stable_key(["'slurm step'", 'cluster', 'job_id', 'step_id', 'parent']) }} as step_key,
    -- As seff has it: the sum of the tasks' peaks, else the largest task's peak for each task.
    coalesce(nullif(total_rss_bytes, 0), try(max_rss_bytes * coalesce(task_count, 1))) as peak_memory_bytes
from merged
