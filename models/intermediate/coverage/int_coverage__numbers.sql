select
    cluster,
    submit_date as date,
    max(job_number) as highest_number,
    count(distinct job_number) as numbers,
    count(*) filter (where {{ scheduler_trait('numbers_each_task') }}) as numbered_tasks
from {{ ref('fct_job_run') }}
where submit_date between {{ first_changed_day() }} and {{ last_changed_day() }} and attempt = 1
group by cluster, submit_date
