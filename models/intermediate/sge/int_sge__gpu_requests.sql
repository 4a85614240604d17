with requests as (select * from {{ ref('int_sge__requests') }}),

clusters as (
    select
        cluster,
        {{ cluster_setting('gpu_resource') }} as gpu_resource,
        {{ cluster_setting('gpu_request') }} as gpu_request
    from {{ ref('stg_ledger__loads') }}
    where scheduler = 'sge'
    group by cluster
),

gpu_requests as (
    select
        clusters.cluster,
        clusters.gpu_request,
        requests.category,
        case
            when upper(requests.requested) = 'FALSE' then 0
            -- Univa may follow the count with a choice of devices, as in 2(V100).
            else try_cast(regexp_extract(requests.requested, '^(\d{1,6}\.?\d*|\.\d+)($|[(\[])', 1) as double)
        end as requested_gpus
    from requests
    cross join clusters
    where
        requests.is_hard
        and requests.scope = 'global'
        and coalesce(
            requests.resource_name = clusters.gpu_resource,
            lower(requests.resource_name) in ('gpu', 'gpus', 'ngpu', 'ngpus', 'num_gpu', 'num_gpus', 'gpu_card')
        )
)

select
    cluster,
    category,
    max(requested_gpus) as gpu_count,
    -- No record says whether a consumable is per job or per slot. Only per slot do users ask for a fraction.
    coalesce(any_value(gpu_request) = 'per_slot', gpu_count % 1 > 0) as is_per_slot
from gpu_requests
group by cluster, category
