with runs as (
    select
        run_key,
        cluster,
        job_number,
        start_date,
        end_date,
        string_split(host_list, '+') as listed,
        len(listed) as host_count,
        if(host_count > 1, list_transform(listed, lambda each: {{ host_cores('each') }}), null) as listed_cores,
        if(list_count(listed_cores) = host_count, nullif(list_sum(listed_cores), 0), null) as total_cores
    from {{ ref('fct_job_run') }}
    where {{ is_changed_job() }}
),

-- A step of its own: beside an unnest, the totals would be worked out again for every host.
entries as (
    select
        * exclude (listed, listed_cores),
        unnest(listed) as entry
    from runs
)

select
    run_key,
    cluster,
    job_number,
    {{ text_before('entry', '*') }} as host_name,
    {{ member_key('host', 'host_name') }} as host_key,
    {{ host_cores('entry') }} as cores,
    coalesce(cores / total_cores, 1 / host_count) as share,
    cast(host_count as integer) as host_count,
    start_date,
    end_date
from entries
