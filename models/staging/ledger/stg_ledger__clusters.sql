with source as (select * from {{ source('raw', 'change') }})

select distinct
    cluster,
    scheduler
from source
where scheduler is not null
