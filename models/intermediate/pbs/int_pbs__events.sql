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
    requests.* exclude (cluster, resource_list),
    placements.nodes,
    placements.host_list,
    coalesce(
        if(placements.has_vnodes, placements.placed_cores, null),
        records.total_execution_slots,
        nullif(placements.placed_cores, 0),
        records.used_ncpus
    ) as cores,
    case
        when placements.placed_gpus is not null then placements.placed_gpus
        -- TORQUE 6 writes each -L request as tasks=2:lprocs=4:gpus=1.
        when contains(records.other_pairs, '-L tasks=') and contains(records.other_pairs, ':gpus=')
            then {{ pbs_request_total(
                "array_to_string(regexp_extract_all(records.other_pairs, '-L tasks=(\S+)', 1), '+')", 'gpus', 0
            ) }}
        when requests.resource_list is not null then requests.requested_gpus
        when placements.placement_id is not null then 0
    end as gpus
from records
left join requests on records.cluster = requests.cluster and records.resource_list = requests.resource_list
left join placements on records.placement_id = placements.placement_id
