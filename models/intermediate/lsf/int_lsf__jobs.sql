{% set job = [
    "'lsf'", 'records.cluster', 'records.job_number', 'records.array_index', 'records.index_ranges',
    'records.submit_time',
] %}

with records as (
    select
        *,
        hash(exec_hosts) as list_id,
        concat_ws(' ', effective_res_req, res_req) as requirements
    from {{ ref('stg_lsf__records') }}
    where {{ is_changed_job() }}
),

hosts as (select * from {{ ref('int_lsf__hosts') }})

select
    records.*,
    hosts.slots,
    hosts.nodes,
    hosts.host_list,
    {{ stable_key(job) }} as job_key,
    {{ stable_key(job + ['records.start_time', 'records.event_time']) }} as run_key,
    -- exitStatus is what wait() returns: the code in the high byte, or a signal in the low seven bits.
    nullif(records.exit_status & 127, 0) as signal,
    if(signal is null and records.start_time is not null, records.exit_status >> 8, null) as exit_code,
    -- LSF logs no count of GPUs. A request is for each host unless it says otherwise.
    case
        when not contains(records.requirements, 'ngpus') then 0
        else
            try_cast(regexp_extract(records.requirements, 'ngpus_physical=(\d{1,6}(\.\d+)?)', 1) as double)
            * if(regexp_matches(records.requirements, 'ngpus_physical=[\d.]+/task'), hosts.slots, hosts.nodes)
    end as gpus
from records
left join hosts on records.list_id = hosts.list_id
