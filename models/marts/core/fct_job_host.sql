with entries as (
    select
        run_key,
        cluster,
        job_number,
        start_date,
        end_date,
        unnest(string_split(host_list, '+')) as entry
    from {{ ref('fct_job_run') }}
    where {{ is_changed_job() }}
)

select
    run_key,
    cluster,
    job_number,
    split_part(entry, '*', 1) as host_name,
    {{ member_key('host', 'host_name') }} as host_key,
    try_cast(split_part(entry, '*', 2) as integer) as cores,
    start_date,
    end_date
from entries
