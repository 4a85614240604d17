select
    {{ run_groupings() }},
    job_key,
    -- A run that never started may stand for a range of tasks, and so have no index.
    case
        when array_index is null and started_at is not null then job_key
        else {{ stable_key(['cluster', 'scheduler', 'job_id', 'submit_date']) }}
    end as submission_key,
    job_id,
    array_index,
    attempt,
    queued_at,
    started_at,
    ended_at,
    submit_date,
    start_date,
    end_date,
    cores,
    gpus,
    max_memory_bytes,
    max_virtual_memory_bytes,
    requested_cores,
    requested_gpus,
    requested_memory_bytes,
    requested_wall_seconds,
    load_id,
    line_number,
    {% for name, amount in run_amounts().items() %}
        {{ amount }} as {{ name }},
    {% endfor %}
    {% for name, counted in job_counts().items() %}
        cast({{ counted.run }} as integer) as {{ name }},
    {% endfor %}

    wait_seconds,
    case
        when eligible_at is not null and wait_seconds is not null
            then least(greatest({{ seconds_between('eligible_at', 'started_at') }}, 0), wait_seconds)
    end as eligible_wait_seconds,
    (wait_seconds + wall_seconds) / nullif(wall_seconds, 0) as expansion_factor,
    case
        when wait_seconds + wall_seconds is not null then greatest(
            (wait_seconds + wall_seconds)
            / greatest(wall_seconds, {{ number_setting('slowdown_floor_seconds') }}),
            1
        )
    end as bounded_slowdown,

    cpu_seconds / nullif(core_seconds, 0) as cpu_efficiency,
    case when cpu_efficiency > 1 then 0 else core_seconds - cpu_seconds end as wasted_core_seconds,
    -- A scheduler that does not start the remote ranks itself sees only the first host's CPU time.
    cpu_efficiency is not null
    and case when nodes is null then cores > 1 else nodes > 1 and cpu_efficiency * nodes <= 1.01 end
        as may_lack_remote_cpu,
    case when max_memory_bytes is not null then {{ scheduler_trait('memory_kind') }} end as memory_kind,
    max_memory_bytes / requested_memory_bytes as memory_efficiency,
    case when memory_efficiency > 1 then 0 else memory_gib_seconds * (1 - memory_efficiency) end as wasted_gib_seconds,
    -- A run that reached its limit says nothing about how well the limit was chosen.
    case when outcome = 'timeout' then null else wall_seconds / requested_wall_seconds end as wall_efficiency,
    wall_seconds < {{ number_setting('short_run_seconds') }} as is_short,
    cpu_efficiency < {{ number_setting('idle_cpu_share') }}
    and memory_efficiency < {{ number_setting('idle_memory_share') }} as is_idle,

    outcome in ('failed', 'timeout', 'out_of_memory', 'node_failure') as is_failed,
    outcome in ('preempted', 'requeued') and not starts_with(coalesce(end_reason, ''), 'resized') as is_interrupted,
    started_at is not null or is_failed as is_tried,

    job_number,
    raw_job_number,
    job_name,
    is_last_attempt,
    submitted_at,
    eligible_at,
    wait_reason,
    priority,
    end_reason,
    exit_code,
    signal,
    host_list,
    is_estimated,
    is_gpu_count_guessed,
    data_warning,
    energy_joules,
    concurrent_memory_bytes,
    memory_request_form,
    core_request_form,
    is_memory_per_core,
    has_uneven_parts,
    {% for name in bucket_sets() %}
        {{ name }}_bucket_key,
    {% endfor %}
    may_lack_peak
from {{ ref('fct_job_run') }}
