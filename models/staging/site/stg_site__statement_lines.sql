select * from {{ source('raw', 'statement_line') }}
