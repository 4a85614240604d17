with source as ({{ site_rows('allocations') }})

select
    line_number,
    account,
    pi,
    department,
    cluster,
    translate(lower(unit), ' -', '__') as unit,
    amount,
    start_date,
    end_date
from source
