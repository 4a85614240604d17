with jobs as (
    select
        cluster,
        job_number,
        use_of_id,
        min(first_time) as first_time
    from {{ ref('int_hpcpack__job_readings') }}
    where not is_only_reading
    group by cluster, job_number, use_of_id
)

select
    cluster,
    job_number,
    list(first_time) as first_times
from jobs
group by cluster, job_number
having count(*) > 1
