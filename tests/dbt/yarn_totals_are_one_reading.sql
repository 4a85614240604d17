-- Readings are running totals, so a run's usage is one of them and never their sum.
select
    runs.cluster,
    runs.job_id,
    runs.core_seconds,
    list(reports.vcore_seconds) as readings
from {{ ref('fct_job_run') }} as runs
left join {{ ref('fct_yarn_usage_report') }} as reports on runs.run_key = reports.run_key
where runs.scheduler = 'yarn' and runs.core_seconds is not null
group by runs.cluster, runs.job_id, runs.core_seconds
having not coalesce(list_contains(readings, runs.core_seconds), false)
