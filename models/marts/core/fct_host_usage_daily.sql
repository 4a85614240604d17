with run_days as (
    {{ changed_run_days(ref('fct_run_daily')) }}
    union all
    select * from {{ ref('int_usage__undated') }}
)

{{ summed_by_host('run_days', run_amounts() | list + job_counts() | list + ['wait_seconds']) }}
