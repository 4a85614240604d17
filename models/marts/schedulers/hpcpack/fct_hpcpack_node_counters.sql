with readings as (select * from {{ ref('stg_hpcpack__nodes') }})

select
    record_id as reading_id,
    cluster,
    {{ hpcpack_names('node') | reject('in', ['state', 'node_state']) | join(', ') }},
    coalesce(state, node_state) as state,
    upper(name) as host_name,
    {{ member_key('host', 'host_name') }} as host_key,
    {{ local_date('row_time', reporting_zone()) }} as date,
    load_id,
    line_number
from readings
