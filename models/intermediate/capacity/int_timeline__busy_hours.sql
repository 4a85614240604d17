{% set zone = reporting_zone() %}

with runs as not materialized (
    select * from {{ ref('fct_job_run') }}
    where {{ touches_changed_days() }}
),

dates as (
    select distinct
        cluster,
        submit_date,
        start_date,
        end_date
    from runs
),

spans as (
    select distinct
        cluster,
        unnest([submit_date, start_date]) as first_date,
        unnest([coalesce(start_date, end_date), end_date]) as last_date
    from dates
),

span_days as (
    select distinct
        cluster,
        -- An attempt with no submission still has its own days.
        coalesce(first_date, last_date)
        + cast(unnest(range(coalesce(last_date - first_date, 0) + 1)) as integer) as date
    from spans
    where coalesce(last_date - first_date, 0) between 0 and 1001
),

days as (
    select * from span_days
    where date between {{ first_changed_day() }} and {{ last_changed_day() }}
),

bins as (
    select
        cluster,
        date,
        hour as bin_start,
        hour_end as bin_end
    from ({{ with_hours('days', zone) }})
),

-- The linter cannot parse a window that has a frame and no order.
hourly as ({{ levels('runs', 'bins', ['cluster']) }})  -- noqa: PRS

select
    bins.date,
    hourly.bin_start as hour,
    hourly.* exclude (bin_start, bin_seconds)
from hourly
inner join bins on hourly.cluster = bins.cluster and hourly.bin_start = bins.bin_start
where hourly.peak_running_jobs + hourly.peak_queued_jobs > 0
order by hour
