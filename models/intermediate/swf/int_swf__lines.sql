with lines as (
    select
        *,
        coalesce(status in (2, 3, 4), false) as is_part
    from {{ ref('stg_swf__records') }}
    where {{ is_changed_job() }}
),

-- Two editions of a log can number their users differently, and start their clocks at other times.
first_editions as (
    select min(record_id) as record_id
    from lines
    where not is_part
    group by cluster, job_number, submit_time, wait_seconds, run_seconds
),

numbers_with_parts as (
    select distinct
        cluster,
        job_number
    from lines
    where is_part
),

jobs_by_clock as (
    select
        cluster,
        job_number,
        time_zero,
        coalesce(min(submit_time), time_zero) as first_submit_time,
        bool_or(is_part) as has_parts
    from lines
    inner join numbers_with_parts using (cluster, job_number)
    group by cluster, job_number, time_zero
),

jobs_in_parts as (
    select
        cluster,
        job_number,
        time_zero,
        time_zero = min(time_zero) filter (has_parts) over same_job as is_first_clock
    from jobs_by_clock
    window same_job as (partition by cluster, job_number, first_submit_time)
    qualify is_first_clock is not null
),

-- Parts of one job can be alike, so the second such part of a file is a copy only of another file's second.
parts as (
    select
        record_id,
        load_id,
        line_number,
        (cluster, job_number, time_zero, submit_time, wait_seconds, run_seconds, status) as likeness,
        greatest(occurrence, row_number() over (partition by likeness, load_id order by line_number)) as turn
    from lines
    where is_part
),

first_parts as (
    select record_id
    from parts
    qualify load_id = min(load_id) over (partition by likeness, turn)
)

select
    lines.*,
    cast(lines.user_id as varchar) as user_name,
    cast(lines.group_id as varchar) as group_name,
    cast(coalesce(lines.queue_number, lines.partition_number) as varchar) as queue_name,
    -- A job that is logged in parts may have a further line that sums them.
    case
        when jobs_in_parts.cluster is null then first_editions.record_id is not null
        else jobs_in_parts.is_first_clock and first_parts.record_id is not null
    end as is_run
from lines
left join jobs_in_parts using (cluster, job_number, time_zero)
left join first_editions on lines.record_id = first_editions.record_id
left join first_parts on lines.record_id = first_parts.record_id
