{% set zone = reporting_zone() %}

with events as (select * from {{ ref('int_pbs__events') }}),

loads as (select * from {{ ref('stg_ledger__loads') }}),

runs as (
    select run_key from {{ ref('fct_job_run') }}
    where {{ is_changed_job() }} and scheduler = 'pbs'
),

keyed as (
    select
        *,
        -- A job deleted in the queue takes its run's key from the record that deleted it.
        if(start_time is not null or record_type = 'E', {{ pbs_attempt_key() }}, record_id) as possible_run_key,
        {{ epoch_to_instant("case record_type when 'E' then end_time when 'S' then start_time end") }} as event_at
    from events
),

joined as (
    select
        keyed.*,
        runs.run_key,
        {{ pbs_logged_at('keyed.stamp') }} as logged_at
    from keyed
    left join loads on keyed.load_id = loads.load_id
    left join runs on keyed.possible_run_key = runs.run_key
)

select
    record_id as pbs_event_id,
    cluster,
    record_type,
    logged_at,
    job_number as job_id,
    job_number,
    array_index as job_array_index,
    is_array_parent,
    coalesce(nullif(server, ''), cluster) as host,
    queue_name as queue,
    user_name as "user",
    group_name as "group",
    {{ epoch_to_instant('ctime') }} as ctime,
    {{ epoch_to_instant('qtime') }} as qtime,
    {{ epoch_to_instant('start_time') }} as "start",
    {{ epoch_to_instant('end_time') }} as "end",
    {{ epoch_to_instant('etime') }} as etime,
    exit_status,
    session,
    requestor,
    job_name as jobname,
    owner,
    account,
    coalesce(try_cast({{ pbs_value('other_pairs', 'session_id') }} as bigint), session) as session_id,
    {{ pbs_value('other_pairs', 'Error_Path') }} as error_path,
    {{ pbs_value('other_pairs', 'Output_Path') }} as output_path,
    exec_host,
    used_virtual_memory_bytes // 1024 as resources_used_vmem,
    used_memory_bytes // 1024 as resources_used_mem,
    cast(used_wall_seconds as bigint) as resources_used_walltime,
    nodes as resources_used_nodes,
    cast(cores as bigint) as resources_used_cpus,
    cast(used_cpu_seconds as bigint) as resources_used_cput,
    list_nodes as resource_list_nodes,
    list_procs as resource_list_procs,
    list_neednodes as resource_list_neednodes,
    cast(list_pcput_seconds as bigint) as resource_list_pcput,
    cast(list_cput_seconds as bigint) as resource_list_cput,
    cast(list_walltime_seconds as bigint) as resource_list_walltime,
    list_ncpus as resource_list_ncpus,
    list_nodect as resource_list_nodect,
    list_mem_bytes // 1024 as resource_list_mem,
    list_pmem_bytes // 1024 as resource_list_pmem,
    list_vmem_bytes // 1024 as resource_list_vmem,
    list_select as resource_list_select,
    list_place as resource_list_place,
    project,
    exec_vnode,
    gpus,
    run_count,
    cast(eligible_seconds as bigint) as eligible_time,
    used_cpu_percent as resources_used_cpupercent,
    dialect,
    run_key,
    {% for kind in ['user', 'group', 'queue'] %}
        {{ member_key(kind, kind ~ '_name') }} as {{ kind }}_key,
    {% endfor %}
    {{ local_date('coalesce(event_at, ' ~ epoch_to_instant('epoch(logged_at)') ~ ')', zone) }} as date,
    load_id,
    line_number
from joined
