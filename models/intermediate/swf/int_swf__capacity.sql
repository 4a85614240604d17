{% set zone = reporting_zone() %}
{% set end_time = 'submit_time + coalesce(wait_seconds, 0) + coalesce(run_seconds, 0)' %}

with logs as (
    select
        cluster,
        max_procs,
        min({{ local_date(epoch_to_instant('submit_time'), zone) }}) as valid_from,
        max({{ local_date(epoch_to_instant(end_time), zone) }}) as last_date
    from {{ ref('stg_swf__records') }}
    where max_procs > 0
    group by cluster, time_zero, max_procs
)

-- Where two logs of a cluster overlap, the later one counts.
select
    cluster,
    valid_from,
    least(max(max(last_date)) over in_order, lead(valid_from) over in_order - 1) as valid_to,
    cast(max(max_procs) as bigint) as cores
from logs
where valid_from is not null
group by cluster, valid_from
window in_order as (partition by cluster order by valid_from)
