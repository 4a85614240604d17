with events as (select * from {{ ref('fct_pbs_event') }}),

-- An attempt with several usage records is merged by a rule, so only the others can be compared directly.
ends as (
    select
        run_key,
        any_value(cluster) as cluster,
        any_value(job_id) as job_id,
        count(*) as records,
        max(resources_used_cpus * cast(resources_used_walltime as double)) as core_seconds,
        max(resources_used_cput) as cpu_seconds
    from events
    where record_type in ('E', 'R', 'u', 'e') and not is_array_parent
    group by run_key
    having bool_or(record_type = 'E')
)

select
    ends.*,
    runs.core_seconds as run_core_seconds,
    runs.cpu_seconds as run_cpu_seconds
from ends
left join {{ ref('fct_job_run') }} as runs on ends.run_key = runs.run_key
where
    runs.run_key is null
    or (
        ends.records = 1
        and runs.data_warning is null
        -- The documented columns are whole seconds.
        and (
            abs(ends.core_seconds - runs.core_seconds) > runs.cores / 2
            or abs(ends.cpu_seconds - runs.cpu_seconds) > 0.5
        )
    )
