with source as (select * from {{ source('raw', 'load') }})

select
    load_id,
    path,
    loaded_at,
    scheduler,
    cluster,
    coalesce(input_timezone, {{ reporting_zone() }}) as input_timezone,
    continues_load_id,
    site_file,
    lines_read,
    lines_loaded,
    lines_duplicate,
    lines_skipped,
    lines_rejected
from source
