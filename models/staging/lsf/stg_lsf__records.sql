with source as (select * from {{ source('raw', 'lsf_record') }}),

-- Counted lists stand between the later fields. A count that is no number leaves all after it NULL.
walked as (
    select
        *,
        23 + 2 * cast(try_cast(tail[22] as usmallint) as bigint) as host_usage_at,
        host_usage_at + 1 + 6 * cast(try_cast(tail[host_usage_at] as uinteger) as bigint) as run_limit_at,
        run_limit_at + 22 + 2 * cast(try_cast(tail[run_limit_at + 15] as usmallint) as bigint) as slots_at,
        slots_at + 2 + try_cast(tail[slots_at] as uinteger) as ranges_at
    from source
)

select
    record_id,
    cluster,
    job_number,
    if(idx > 0, idx, null) as array_index,
    case
        when idx = -1 and try_cast(tail[ranges_at] as usmallint) > 0
            then array_to_string(list_transform(
                range(ranges_at + 1, ranges_at + 3 * try_cast(tail[ranges_at] as integer), 3),
                lambda first: tail[first] || '-' || tail[first + 1] || ':' || tail[first + 2]
            ), ',')
    end as index_ranges,
    version,
    user_id,
    {% for name in [
        'user_name', 'queue', 'job_name', 'project_name', 'res_req', 'depend_cond', 'from_host', 'cwd', 'command',
        'out_file', 'err_file',
    ] %}
        nullif({{ name }}, '') as {{ name }},
    {% endfor %}
    {% for name in ['submit_time', 'begin_time', 'term_time', 'start_time', 'event_time'] %}
        if({{ name }} > 0, {{ name }}, null) as {{ name }},
    {% endfor %}
    num_processors,
    max_num_processors,
    exec_hosts,
    j_status,
    exit_status,
    host_factor,
    {{ measured('rusage[1]') }} as user_cpu_seconds,
    {{ measured('rusage[2]') }} as system_cpu_seconds,
    if(max_r_mem between 1 and 1e15, max_r_mem * 1024, null) as max_memory_bytes,
    if(max_r_swap between 1 and 1e15, max_r_swap * 1024, null) as max_swap_bytes,
    nullif(tail[4], '') as sla,
    try_cast(tail[7] as integer) as exit_info,
    nullif(tail[10], '') as charged_saap,
    nullif(tail[12], '') as app,
    nullif(tail[15], '') as job_group,
    nullif(tail[21], '') as job_description,
    {{ measured('nullif(try_cast(tail[run_limit_at] as bigint), 0)') }} as run_limit_seconds,
    {{ measured('nullif(try_cast(tail[run_limit_at + 2] as bigint), 0)') }} * 1024 as average_memory_bytes,
    nullif(tail[run_limit_at + 3], '') as effective_res_req,
    {{ measured('try_cast(tail[run_limit_at + 13] as bigint)') }} as run_time_seconds,
    len(tail) as tail_length,
    load_id,
    line_number
from walked
