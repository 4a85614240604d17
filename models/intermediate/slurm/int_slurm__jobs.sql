{% set cpu_times = ['cpu_seconds', 'user_cpu_seconds', 'system_cpu_seconds'] %}

with allocations as (select * from {{ ref('int_slurm__allocations') }}),

steps as not materialized (
    select
        *,
        {{ text_before('job_id', '+') }} as whole_job_id
    from {{ ref('int_slurm__steps') }}
),

-- Slurm numbers the steps of each attempt from 0, and on through its resizes and its heterogeneous components.
after_gaps as (
    select distinct later.record_key
    from steps as later
    anti join steps as earlier
        on
            later.cluster = earlier.cluster
            and later.whole_job_id = earlier.whole_job_id
            and later.step_number - 1 = earlier.step_number
            and (abs(later.attempt_time - earlier.attempt_time) <= 1 or later.is_after_resize)
    where later.step_number > 0
),

-- A script can start steps side by side, whose memory then adds up.
side_by_side as (
    select distinct record_key
    from steps
    where step_number is not null
    qualify start_time < lag(end_time) over (partition by record_key order by start_time, end_time)
),

step_totals as (
    select
        record_key,
        cluster,
        job_number,
        count(*) as steps,
        {% for edge, pick in [('first', 'min'), ('last', 'max')] %}
            {% set instant = pick ~ '(' ~ in_calendar(epoch_to_instant('coalesce(end_time, start_time)')) ~ ')' %}
            {{ local_date(instant, reporting_zone()) }} as {{ edge }}_step_date,
        {% endfor %}
        {% for name in cpu_times %}
            cast(sum({{ exact(measured(name)) }}) as double) as {{ name }},
        {% endfor %}
        max(peak_memory_bytes) as peak_memory_bytes,
        max(most_memory_bytes) as most_memory_bytes,
        sum(steps.peak_memory_bytes) as summed_memory_bytes,
        coalesce(sum(steps.peak_memory_bytes) filter (where step_number is null), 0)
        + coalesce(max(steps.peak_memory_bytes) filter (where step_number is not null), 0) as stepwise_memory_bytes,
        bool_or(tasks > 1) as has_several_tasks,
        -- Memory is sampled every half minute, unless the site says otherwise.
        bool_or(step_id <> 'extern' and elapsed_seconds > 300 and coalesce(steps.peak_memory_bytes, 0) = 0)
            as has_unsampled_step,
        -- A step reports its usage when it ends, unless its node failed first.
        bool_or(not is_ended) as has_running_step,
        bool_or(step_number is not null and elapsed_seconds > 60 and steps.cpu_seconds is null) as has_unmeasured_step
    from steps
    group by record_key, cluster, job_number
),

totals as (
    select
        allocations.* exclude ({{ cpu_times | join(', ') }}, has_started, record_time, next_record_time, zone_shifts),
        step_totals.first_step_date,
        step_totals.last_step_date,
        allocations.has_started or (allocations.start_time is not null and step_totals.steps is not null)
            as has_started,
        coalesce(step_totals.steps, 0) as steps,
        -- The job's own figure is the sum of the steps in one export, and ours is of those in all. With none it is 0.
        {% for name in cpu_times %}
            greatest(nullif(allocations.{{ name }}, 0), step_totals.{{ name }}) as {{ name }},
        {% endfor %}
        -- Each step's time is cut to the second.
        coalesce(allocations.cpu_seconds > coalesce(step_totals.cpu_seconds, 0) + step_totals.steps, false)
            as counts_absent_steps,
        allocations.is_ended and coalesce(
            after_gaps.record_key is not null
            or step_totals.has_running_step
            or (step_totals.has_unmeasured_step and step_totals.cpu_seconds > 0 and not counts_absent_steps),
            false
        ) as has_partial_steps,
        case
            when coalesce(step_totals.most_memory_bytes, 0) <= step_totals.peak_memory_bytes
                then step_totals.peak_memory_bytes
        end as peak_memory_bytes,
        if(side_by_side.record_key is null, step_totals.stepwise_memory_bytes, step_totals.summed_memory_bytes)
            as concurrent_memory_bytes,
        step_totals.has_several_tasks,
        step_totals.has_unsampled_step
    from allocations
    left join step_totals on allocations.record_key = step_totals.record_key
    left join after_gaps on allocations.record_key = after_gaps.record_key
    left join side_by_side on allocations.record_key = side_by_side.record_key
)

select
    *,
    -- A job that is not confined can use more cores than it holds, but eight times as many is taken for a fault.
    coalesce(cpu_seconds > 8 * cast(nullif(cpus, 0) as double) * (end_time - start_time + 5), false)
        as has_impossible_cpu
from totals
union all by name
select
    cluster,
    job_number,
    first_step_date,
    last_step_date
from step_totals
where record_key is null
