with lines as (
    select
        *,
        coalesce(status in (2, 3, 4), false) as is_part
    from {{ ref('stg_swf__records') }}
    where {{ is_changed_job() }}
),

jobs_in_parts as (
    select distinct
        cluster,
        job_number,
        time_zero
    from lines
    where is_part
),

-- Two editions of a log can number their users differently.
first_editions as (
    select min(record_id) as record_id
    from lines
    group by cluster, job_number, submit_time, wait_seconds, run_seconds, if(submit_time is null, record_id, 0)
)

select
    lines.*,
    cast(lines.user_id as varchar) as user_name,
    cast(lines.group_id as varchar) as group_name,
    cast(coalesce(lines.queue_number, lines.partition_number) as varchar) as queue_name,
    -- A job that is logged in parts may have a further line that sums them.
    if(
        jobs_in_parts.cluster is null, first_editions.record_id is not null, lines.is_part
    ) as is_run
from lines
left join jobs_in_parts using (cluster, job_number, time_zero)
left join first_editions on lines.record_id = first_editions.record_id
