-- Straight from raw, for the job numbers that need no rule: no sub-tasks and no pieces of a reporting file.
with plain_jobs as (
    select
        cluster,
        job_number,
        count(*) as records,
        sum(slots * ru_wallclock) filter (where start_time > 0 and slots > 0) as core_seconds,
        sum(cpu) filter (where start_time > 0) as cpu_seconds
    from {{ source('raw', 'sge_record') }}
    group by cluster, job_number
    having bool_and(coalesce(pe_taskid, '') in ('NONE', '') and exit_status between 0 and 255)
),

runs as (
    select
        cluster,
        job_number,
        count(*) as runs,
        sum(core_seconds) as core_seconds,
        sum(cpu_seconds) as cpu_seconds,
        count(data_warning) as warnings
    from {{ ref('fct_job_run') }}
    where scheduler = 'sge'
    group by cluster, job_number
),

cut_jobs as (
    select
        cluster,
        job_number
    from {{ ref('stg_sge__records') }}
    where ru_wallclock > end_time - start_time + 0.5
)

select
    plain_jobs.*,
    runs.runs,
    runs.core_seconds as run_core_seconds,
    runs.cpu_seconds as run_cpu_seconds
from plain_jobs
anti join cut_jobs on plain_jobs.cluster = cut_jobs.cluster and plain_jobs.job_number = cut_jobs.job_number
left join runs on plain_jobs.cluster = runs.cluster and plain_jobs.job_number = runs.job_number
where
    plain_jobs.records is distinct from runs.runs
    or (
        runs.warnings = 0
        and greatest(
            abs(plain_jobs.core_seconds - coalesce(runs.core_seconds, 0)),
            abs(plain_jobs.cpu_seconds - runs.cpu_seconds)
        ) > 0.1
    )
