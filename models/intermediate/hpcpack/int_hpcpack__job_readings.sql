with readings as (
    select
        * replace (coalesce(total_cpu_time, try(total_user_time + total_kernel_time)) as total_cpu_time),
        {{ hpcpack_is_ended() }} as is_ended,
        coalesce(submit_time, create_time, start_time, end_time) as first_time,
        greatest(first_time, start_time, end_time, change_time) as last_time
    from {{ ref('stg_hpcpack__jobs') }}
    where {{ is_changed_job() }}
),

-- Most jobs have one reading, and need no sorting or merging.
repeated as (
    select
        cluster,
        job_number
    from {{ ref('stg_hpcpack__jobs') }}
    where {{ is_changed_job() }}
    group by cluster, job_number
    having count(*) > 1
),

-- A live export shows the latest run.
requeued as (
    select * replace (coalesce(requeue_id, max(requeue_id) over (partition by cluster, job_number), 0) as requeue_id)
    from readings
    semi join repeated using (cluster, job_number)
),

-- Ids restart with a new database. A job is purged five days after it ends, so a week's silence means another.
marked as (
    select
        *,
        requeue_id = 0 and first_time > interval 7 day + max(last_time) over (
            partition by cluster, job_number
            order by first_time, requeue_id, record_id
            rows between unbounded preceding and 1 preceding
        ) as is_another_job
    from requeued
)

select
    * exclude (is_another_job),
    -- A reading with no times sorts last, and so belongs to the latest job.
    1 + count(*) filter (where is_another_job) over (
        partition by cluster, job_number order by first_time, requeue_id, record_id
    ) as use_of_id,
    false as is_only_reading
from marked
union all by name
select
    * replace (coalesce(requeue_id, 0) as requeue_id),
    1 as use_of_id,
    true as is_only_reading
from readings
anti join repeated using (cluster, job_number)
