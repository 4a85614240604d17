select * from {{ source('raw', 'cluster') }}
