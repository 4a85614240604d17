select
    user_name,
    count(*) as timeouts,
    sum(core_seconds) / 3600 as core_hours
from {{ ref('fct_job_run') }}
where outcome = 'timeout'
group by user_name
