with source as ({{ site_rows('adjustments') }})

select
    line_number,
    date,
    reason,
    cluster,
    job_id,
    submit_date,
    cast(coalesce(share, 1) as double) as share,
    account,
    pi,
    department,
    "user" as user_name,
    cast(amount as decimal(18, 2)) as amount
from source
