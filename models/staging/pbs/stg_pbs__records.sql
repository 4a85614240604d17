with source as (select * from {{ source('raw', 'pbs_record') }}),

named as (
    select
        *,
        -- Server names hold hyphens, so the id is cut at its first dot before an index is looked for.
        split_part(id, '.', 1) as local_id
    from source
    where job_number is not null  -- Licences and reservations are not jobs.
)

select
    record_id,
    cluster,
    record_type,
    stamp,
    job_number,
    case
        when contains(local_id, '[') then try_cast(rtrim(split_part(local_id, '[', 2), ']') as bigint)
        when contains(local_id, '-') then try_cast(split_part(local_id, '-', 2) as bigint)
    end as array_index,
    contains(local_id, '[') and array_index is null as is_array_parent,
    substr(id, length(local_id) + 2) as server,
    {{ pbs_unquoted('"user"') }} as user_name,
    {{ pbs_unquoted('"group"') }} as group_name,
    {{ pbs_unquoted('account') }} as account,
    {{ pbs_unquoted('project') }} as project,
    {{ pbs_unquoted('jobname') }} as job_name,
    nullif(queue, '') as queue_name,
    nullif(owner, '') as owner,
    nullif(requestor, '') as requestor,
    nullif(ctime, 0) as ctime,
    nullif(qtime, 0) as qtime,
    nullif(etime, 0) as etime,
    nullif("start", 0) as start_time,
    nullif("end", 0) as end_time,
    nullif(exec_host, '') as exec_host,
    nullif(exec_vnode, '') as exec_vnode,
    try_cast(session as bigint) as session,
    try_cast(exit_status as integer) as exit_status,
    try_cast(run_count as integer) as run_count,
    {{ pbs_seconds('eligible_time') }} as eligible_seconds,
    try_cast(total_execution_slots as integer) as total_execution_slots,
    try_cast(resources_used_cpupercent as bigint) as used_cpu_percent,
    try_cast(resources_used_ncpus as integer) as used_ncpus,
    {{ pbs_seconds('resources_used_cput') }} as used_cpu_seconds,
    {{ pbs_seconds('resources_used_walltime') }} as used_wall_seconds,
    {{ pbs_bytes('resources_used_mem') }} as used_memory_bytes,
    {{ pbs_bytes('resources_used_vmem') }} as used_virtual_memory_bytes,
    resources_used_walltime is not null as has_usage,
    (resources_used_walltime is not null and used_wall_seconds is null)
    or (resources_used_cput is not null and used_cpu_seconds is null) as has_unreadable_usage,
    case
        when coalesce(exec_vnode, run_count, project, resources_used_ncpus) is not null then 'pro'
        when coalesce(owner, total_execution_slots) is not null then 'torque'
        when contains(resource_list, '.neednodes=') then 'torque'
    end as dialect,
    resource_list,
    other_pairs,
    load_id,
    line_number
from named
