with allocations as (
    select * from {{ ref('int_slurm__allocations') }}
    where {{ is_changed_job() }}
),

step_totals as (
    select
        record_key,
        count(*) as steps,
        -- A step that was last seen running has not reported its usage.
        if(bool_and(is_ended), cast(sum({{ exact(measured('total_cpu_seconds')) }}) as double), null) as cpu_seconds,
        if(bool_and(is_ended), max(peak_memory_bytes), null) as peak_memory_bytes
    from {{ ref('int_slurm__steps') }}
    where {{ is_changed_job() }}
    group by record_key
)

select
    allocations.*,
    coalesce(step_totals.steps, 0) as steps,
    -- The job's own figure is already the sum of its steps. With no steps exported it is 0, which is unknown.
    coalesce(nullif(allocations.total_cpu_seconds, 0), step_totals.cpu_seconds) as cpu_seconds,
    step_totals.peak_memory_bytes
from allocations
left join step_totals on allocations.record_key = step_totals.record_key
