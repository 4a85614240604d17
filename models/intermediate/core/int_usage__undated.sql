select * from {{ ref('fct_run_daily') }}
where {{ is_changed_job() }} and (submit_date is null or end_date is null) and date is null
