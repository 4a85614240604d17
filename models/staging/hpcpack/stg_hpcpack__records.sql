select
    records.record_id,
    records.cluster,
    records.job_number,
    records.kind,
    records.route,
    records.properties,
    coalesce(loads.input_timezone, {{ reporting_zone() }}) as input_timezone,
    records.load_id,
    records.line_number
from {{ source('raw', 'hpcpack_record') }} as records
inner join {{ source('raw', 'load') }} as loads on records.load_id = loads.load_id
where records.kind is not null
