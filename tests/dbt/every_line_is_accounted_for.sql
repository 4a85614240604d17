with stored as (
    {% for scheduler in schedulers() %}
        select load_id from {{ source('raw', scheduler ~ '_record') }}
        where job_number is not null
        union all
    {% endfor %}
    select load_id from {{ source('raw', 'site_row') }}
),

records as (
    select
        load_id,
        count(*) as found
    from stored
    group by load_id
),

rejects as (
    select
        load_id,
        count(*) as found
    from {{ ref('fct_reject') }}
    group by load_id
),

-- A record from a cut last line gives way to the whole line.
replaced as (
    select load_id from {{ source('raw', 'cut_line') }}
    where replaced_by_record_id is not null
)

select
    loads.*,
    records.found as records_found,
    rejects.found as rejects_found
from {{ ref('fct_load') }} as loads
left join records on loads.load_id = records.load_id
left join rejects on loads.load_id = rejects.load_id
left join replaced on loads.load_id = replaced.load_id
where
    loads.lines_read <> loads.lines_loaded + loads.lines_duplicate + loads.lines_skipped + loads.lines_rejected
    or loads.lines_loaded - coalesce(records.found, 0) not between 0 and if(replaced.load_id is null, 0, 1)
    or loads.lines_rejected <> coalesce(rejects.found, 0)
