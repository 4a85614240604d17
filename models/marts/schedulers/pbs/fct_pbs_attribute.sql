with pairs as (
    select
        record_id,
        cluster,
        job_number,
        record_type,
        unnest(string_split(concat_ws(chr(10), resource_list, other_pairs), chr(10))) as pair,
        generate_subscripts(string_split(concat_ws(chr(10), resource_list, other_pairs), chr(10)), 1) as place
    from {{ ref('stg_pbs__records') }}
),

split as (
    select
        *,
        if(contains(pair, '='), split_part(pair, '=', 1), null) as attribute_name,
        substr(pair, strpos(pair, '=') + 1) as written
    from pairs
    where pair <> ''
)

select
    record_id as pbs_event_id,
    cast(place as integer) as place,
    cluster,
    job_number as job_id,
    record_type,
    attribute_name,
    {{ pbs_unquoted('written') }} as attribute_value,
    job_number
from split
