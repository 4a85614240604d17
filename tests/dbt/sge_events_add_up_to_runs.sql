-- Sub-tasks add their CPU time to a run, once, and no slot time.
with events as (
    select
        run_key,
        count(*) filter (where pe_taskid is null) as own_records,
        sum(cpu) as cpu_seconds,
        sum(slots * ru_wallclock) filter (where pe_taskid is null) as core_seconds
    from {{ ref('fct_sge_event') }}
    where run_key is not null
    group by run_key
),

runs as (
    select * from {{ ref('fct_job_run') }}
    where scheduler = 'sge'
)

select
    runs.cluster,
    runs.job_id,
    runs.core_seconds as run_core_seconds,
    runs.cpu_seconds as run_cpu_seconds,
    events.*
from runs
full join events on runs.run_key = events.run_key
where
    events.own_records is distinct from 1
    or runs.run_key is null
    or (
        runs.data_warning is null
        and greatest(abs(events.cpu_seconds - runs.cpu_seconds), abs(events.core_seconds - runs.core_seconds)) > 0.01
    )
