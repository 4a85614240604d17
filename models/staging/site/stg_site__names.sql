with source as ({{ site_rows('names') }})

select
    line_number,
    lower(login_or_group) as code,
    concat_ws(' ', first_name, last_name) as full_name
from source
