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
        requests.scope,
        requests.resource_name in ('gpu_type', 'gpu_model') as is_model,
        {{ asks_for_gpus("requests.resource_name || '=' || requests.requested") }} as is_gpu_named,
        coalesce(
            requests.resource_name = clusters.gpu_resource,
            lower(requests.resource_name) in ('gpu', 'gpus', 'ngpu', 'ngpus', 'num_gpu', 'num_gpus', 'gpu_card')
        ) as is_count,
        case
            when not is_count then null
            when upper(requests.requested) = 'FALSE' then 0
            -- Univa may follow the count with a choice of devices, as in 2(V100).
            else try_cast(regexp_extract(requests.requested, '^(\d{1,6}\.?\d*|\.\d+)($|[(\[])', 1) as double)
        end as requested_gpus
    from requests
    cross join clusters
    where requests.is_hard and (is_count or contains(lower(requests.resource_name), 'gpu'))
)

select
    cluster,
    category,
    any_value(gpu_request) as gpu_request,
    {% for scope in ['global', 'master', 'slave'] %}
        coalesce(max(requested_gpus) filter (where scope = '{{ scope }}'), 0) as {{ scope }}_gpus,
    {% endfor %}
    -- Beside a count of 0, a model is only a site's default.
    coalesce(max(requested_gpus), 0) = 0 and (
        bool_or(if(is_count, requested_gpus is null, is_gpu_named and not is_model))
        or (bool_or(is_gpu_named) and not bool_or(is_count))
    ) as has_uncounted_gpus
from gpu_requests
group by cluster, category
