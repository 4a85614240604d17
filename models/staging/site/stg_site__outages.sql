with source as ({{ site_rows('outages') }}),

loads as (select * from {{ source('raw', 'load') }})

select
    source.line_number,
    source.cluster,
    {% for edge in ['start', 'end'] %}
        if(
            regexp_matches(source.{{ edge }}_time, '[-+]\d\d:\d\d$'),
            cast(source.{{ edge }}_time as timestamptz),
            timezone(coalesce(loads.input_timezone, {{ reporting_zone() }}), cast(source.{{ edge }}_time as timestamp))
        ) as {{ edge }}ed_at,
    {% endfor %}
    source.cores,
    source.gpus
from source
inner join loads on source.load_id = loads.load_id
