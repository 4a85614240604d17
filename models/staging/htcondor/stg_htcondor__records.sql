{% set whole_numbers = {
    'procid': 'proc_id', 'jobstatus': 'job_status', 'lastjobstatus': 'last_job_status', 'jobuniverse': 'job_universe',
    'numjobstarts': 'num_job_starts', 'numshadowstarts': 'num_shadow_starts', 'exitcode': 'exit_code',
    'exitsignal': 'exit_signal', 'holdreasoncode': 'hold_reason_code', 'holdreasonsubcode': 'hold_reason_sub_code',
    'lastholdreasoncode': 'last_hold_reason_code', 'lastholdreasonsubcode': 'last_hold_reason_sub_code',
    'jobprio': 'job_prio', 'dagmanjobid': 'dagman_job_id',
} %}
{% set amounts = {
    'remotewallclocktime': 'remote_wall_clock_seconds', 'lastremotewallclocktime': 'last_remote_wall_clock_seconds',
    'cumulativesuspensiontime': 'cumulative_suspension_seconds', 'cumulativeslottime': 'cumulative_slot_seconds',
    'remoteusercpu': 'remote_user_cpu_seconds', 'remotesyscpu': 'remote_sys_cpu_seconds',
    'cumulativeremoteusercpu': 'cumulative_remote_user_cpu_seconds',
    'cumulativeremotesyscpu': 'cumulative_remote_sys_cpu_seconds',
    'allowedjobduration': 'allowed_job_seconds', 'allowedexecuteduration': 'allowed_execute_seconds',
    'cpusprovisioned': 'cpus_provisioned', 'gpusprovisioned': 'gpus_provisioned',
    'machineattrcpus0': 'machine_attr_cpus0', 'requestcpus': 'request_cpus', 'requestgpus': 'request_gpus',
    'maxhosts': 'max_hosts',
} %}
{% set dates = {
    'qdate': 'q_date', 'jobstartdate': 'job_start_date', 'jobcurrentstartdate': 'job_current_start_date',
    'completiondate': 'completion_date', 'enteredcurrentstatus': 'entered_current_status',
} %}
{% set texts = {
    'globaljobid': 'global_job_id', 'acctgroup': 'acct_group', 'acctgroupuser': 'acct_group_user',
    'accountinggroup': 'accounting_group', 'projectname': 'project_name', 'jobbatchname': 'job_batch_name',
    'lastremotehost': 'last_remote_host', 'allremotehosts': 'all_remote_hosts', 'routedtojobid': 'routed_to_job_id',
    'routedfromjobid': 'routed_from_job_id',
} %}
{% set sizes = {
    'requestmemory * 2 ** 20': 'request_memory_bytes', 'memoryprovisioned * 2 ** 20': 'memory_provisioned_bytes',
    'coalesce(residentsetsize_raw, residentsetsize) * 1024': 'resident_set_size_bytes',
} %}

select
    record_id,
    cluster,
    job_number,
    {% for written, name in whole_numbers.items() %}
        cast({{ written }} as bigint) as {{ name }},
    {% endfor %}
    {% for written, name in amounts.items() %}
        {{ measured(written) }} as {{ name }},
    {% endfor %}
    {% for written, name in dates.items() %}
        if({{ written }} > 0, {{ written }}, null) as {{ name }},
    {% endfor %}
    {% for written, name in texts.items() %}
        nullif({{ written }}, '') as {{ name }},
    {% endfor %}
    {% for amount, name in sizes.items() %}
        cast({{ measured(amount) }} as bigint) as {{ name }},
    {% endfor %}
    coalesce(nullif(owner, ''), nullif(split_part("user", '@', 1), '')) as owner,
    exitbysignal as exit_by_signal,
    holdreason as is_hold_about_memory,
    lastholdreason as is_last_hold_about_memory,
    contains(expressions, 'requestgpus') as has_gpu_formula,
    attribute_count,
    load_id,
    line_number
from {{ source('raw', 'htcondor_record') }}
