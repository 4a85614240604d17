{% set job = [
    "'lsf'", 'records.cluster', 'records.job_number', 'records.array_index', 'records.index_ranges',
    'records.submit_time',
] %}

with records as (
    select
        *,
        hash(exec_hosts) as list_id,
        concat_ws(' ', effective_res_req, res_req) as requirements,
        {{ lsf_gpu_request() }} as gpu_request
    from {{ ref('stg_lsf__records') }}
    where {{ is_changed_job() }}
),

hosts as (select * from {{ ref('int_lsf__hosts') }}),

gpu_requests as (select * from {{ ref('int_lsf__gpu_requests') }})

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
    gpu_requests.has_uncounted_gpus,
    case
        when gpu_requests.request is null then 0
        when not gpu_requests.has_uncounted_gpus
            then
                gpu_requests.gpus_per_host * hosts.nodes
                + gpu_requests.gpus_per_task * hosts.slots
                + gpu_requests.gpus_per_job
    end as gpus
from records
left join hosts on records.list_id = hosts.list_id
left join gpu_requests on records.cluster = gpu_requests.cluster and records.gpu_request = gpu_requests.request
