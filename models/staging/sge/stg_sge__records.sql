with source as (select * from {{ source('raw', 'sge_record') }})

select
    record_id,
    cluster,
    job_number,
    nullif(task_number, 0) as task_number,
    {{ sge_text('pe_taskid') }} as pe_taskid,
    if(qname in ('UNKNOWN', '(null)', ''), null, qname) as qname,
    if(hostname in ('UNKNOWN', '(null)', ''), null, hostname) as hostname,
    nullif("group", '') as group_name,
    nullif(owner, '') as owner,
    if(job_name in ('UNKNOWN', ''), null, job_name) as job_name,
    if(account in ('UNKNOWN', ''), null, account) as account,
    {{ sge_text('project') }} as project,
    {{ sge_text('department') }} as department,
    {{ sge_text('granted_pe') }} as granted_pe,
    {{ sge_text('category') }} as category,
    -- Some versions print a negative nice value as an unsigned 32-bit number.
    try_cast(if(priority >= 2 ** 31 and priority < 2 ** 32, priority - 2 ** 32, priority) as bigint) as priority,
    {{ sge_epoch_seconds('submission_time') }} as submission_time,
    {{ sge_epoch_seconds('start_time') }} as start_time,
    {{ sge_epoch_seconds('end_time') }} as end_time,
    failed,
    exit_status,
    -- A reporting file has such a line for each midnight that a job runs past.
    coalesce(exit_status in (-1, 4294967295) and failed = 0 and ru_wallclock = 0, false) as is_intermediate,
    is_from_reporting,
    slots,
    {% for name in ['ru_wallclock', 'ru_utime', 'ru_stime', 'cpu', 'mem', 'io', 'iow'] %}
        case when isfinite({{ name }}) then {{ name }} end as {{ name }},
    {% endfor %}
    {% for name in sge_counters() + ['maxvmem'] %}
        try_cast({{ name }} as bigint) as {{ name }},
    {% endfor %}
    nullif(try_cast(trailing_fields[1] as bigint), 0) as arid,
    {{ sge_epoch_seconds('try_cast(trailing_fields[2] as bigint)') }} as ar_submission_time,
    {{ sge_text('trailing_fields[3]') }} as job_class,
    {{ sge_text('trailing_fields[4]') }} as qdel_info,
    nullif(try_cast(trailing_fields[5] as bigint), 0) as maxrss,
    nullif(try_cast(trailing_fields[6] as bigint), 0) as maxpss,
    {{ sge_text('trailing_fields[7]') }} as submit_host,
    -- Univa writes a colon in these two as the byte 0xFF.
    replace({{ sge_text('trailing_fields[8]') }}, chr(255), ':') as cwd,
    replace({{ sge_text('trailing_fields[9]') }}, chr(255), ':') as submit_cmd,
    try_cast(replace(trailing_fields[10], ',', '.') as double) as wallclock,
    try_cast(trailing_fields[11] as bigint) as ioops,
    load_id,
    line_number
from source
