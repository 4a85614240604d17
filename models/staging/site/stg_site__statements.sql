select * from {{ source('raw', 'statement') }}
