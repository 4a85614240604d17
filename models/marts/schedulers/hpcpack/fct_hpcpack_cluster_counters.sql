with readings as (select * from {{ ref('stg_hpcpack__cluster_counters') }})

select
    record_id as reading_id,
    cluster,
    {{ hpcpack_names('cluster') | join(', ') }},
    {{ local_date('row_time', reporting_zone()) }} as date,
    load_id,
    line_number
from readings
