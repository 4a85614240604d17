select
    job_key,
    any_value(job_id) as job_id,
    count(*) as attempts,
    count(*) filter (where is_last_attempt) as last_attempts
from {{ ref('fct_job_run') }}
group by job_key
having
    last_attempts <> 1
    or count(distinct attempt) <> attempts
    or max(attempt) filter (where is_last_attempt) <> attempts
