with source as (select * from {{ source('raw', 'reject') }})

select
    load_id,
    line_number,
    reason,
    line
from source
