with source as ({{ site_rows('hierarchy') }})

select
    line_number,
    unit,
    parent,
    "name" as unit_name,
    {{ days_in_force() }},
    coalesce(layout = 'accounts', false) as is_account
from source
