select
    *,
    reason is not null as is_adjustment
from {{ source('raw', 'statement_line') }}
