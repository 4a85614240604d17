select
    cluster,
    job_number,
    unnest([first_step_date, last_step_date]) as date
from {{ ref('int_slurm__jobs') }}
where {{ is_changed_job() }}
