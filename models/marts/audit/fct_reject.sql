with rejects as (select * from {{ ref('stg_ledger__rejects') }}),

loads as (select * from {{ ref('stg_ledger__loads') }})

select
    rejects.load_id,
    loads.path,
    rejects.line_number,
    rejects.reason,
    rejects.line
from rejects
inner join loads on rejects.load_id = loads.load_id
