with ended as (
    select distinct
        cluster,
        'yarn' as scheduler,
        application_id as job_id
    from {{ ref('stg_yarn__readings') }}
    where is_ended
    union all
    select distinct
        cluster,
        'hpcpack' as scheduler,
        cast(job_number as varchar) as job_id
    from {{ ref('stg_hpcpack__jobs') }}
    where {{ hpcpack_is_ended() }}
    union all
    select distinct
        cluster,
        'slurm' as scheduler,
        split_part(job_id, '_', 1) as job_id
    from {{ ref('stg_slurm__readings') }}
    where is_ended and step_id is null
    union all
    select distinct
        cluster,
        'lsf' as scheduler,
        cast(job_number as varchar) as job_id
    from {{ ref('stg_lsf__records') }}
)

select ended.*
from ended
anti join {{ ref('fct_job_run') }} as runs
    on ended.cluster = runs.cluster and ended.scheduler = runs.scheduler and ended.job_id = runs.job_id
