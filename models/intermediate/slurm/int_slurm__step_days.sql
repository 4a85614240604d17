select
    cluster,
    job_number,
    record_key,
    unnest(['first', 'last']) as edge,
    unnest([first_step_date, last_step_date]) as date
from {{ ref('int_slurm__jobs') }}
where {{ is_changed_job() }}
