with eventful as (
    select distinct date from {{ ref('fct_usage_daily') }}
    where date is not null and jobs_submitted + jobs_started + jobs_ended > 0
    union
    select distinct end_date from {{ ref('fct_job_run') }}
    where not is_last_attempt and end_date is not null
),

gaps as (
    select
        date as first_date,
        lead(date) over (order by date) - date as days_to_next
    from eventful
)

-- One record with a wild date must not add decades of idle days.
select first_date + cast(unnest(range(if(days_to_next <= 366, days_to_next, 1))) as integer) as date
from gaps
