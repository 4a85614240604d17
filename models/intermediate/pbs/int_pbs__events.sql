with records as (
    select
        *,
        {{ pbs_placement_id() }} as placement_id
    from {{ ref('stg_pbs__records') }}
    where {{ is_changed_job() }}
),

requests as (select * from {{ ref('int_pbs__requests') }}),

placements as (select * from {{ ref('int_pbs__placements') }})

select
    records.*,
    requests.* exclude (cluster, resource_list, mpp_cores, mpp_nodes, is_gpu_named),
    coalesce(
        if(placements.has_vnodes, placements.placed_cores, null),
        records.total_execution_slots,
        nullif(placements.placed_cores, 0),
        records.used_ncpus
    ) as logged_cores,
    -- A Cray runs the script on a service node, and only newer servers list the compute nodes in its place.
    coalesce(requests.mpp_cores > logged_cores or (requests.mpp_cores = 1 and logged_cores = 1), false)
        as is_on_service_node,
    if(is_on_service_node, requests.mpp_cores, logged_cores) as cores,
    if(is_on_service_node, requests.mpp_nodes, placements.nodes) as nodes,
    if(is_on_service_node, null, placements.host_list) as host_list,
    case
        when placements.placed_gpus > 0 then placements.placed_gpus
        -- TORQUE 6 writes each -L request as tasks=2:lprocs=4:gpus=1.
        when contains(records.other_pairs, '-L tasks=') and contains(records.other_pairs, ':gpus=')
            then {{ pbs_request_total(
                "array_to_string(regexp_extract_all(records.other_pairs, '-L tasks=(\S+)', 1), '+')", 'gpus', 0
            ) }}
        when requests.resource_list is not null then requests.requested_gpus
        when placements.placement_id is not null then 0
    end as counted_gpus,
    coalesce(counted_gpus, 0) = 0
    and coalesce(requests.is_gpu_named or placements.is_gpu_named, false)
        as has_uncounted_gpus,
    if(has_uncounted_gpus, null, counted_gpus) as gpus
from records
left join requests on records.cluster = requests.cluster and records.resource_list = requests.resource_list
left join placements on records.placement_id = placements.placement_id
