with requests as (
    select * from {{ ref('int_sge__requests') }}
    where (is_hard and scope = 'global') or resource_name = '-pe'
),

parsed as (
    select
        category,
        {% for name in sge_resource_list().text %}
            max(requested) filter (where resource_name = '{{ name }}') as resource_list_{{ name }},
        {% endfor %}
        {% for name in sge_resource_list().amount %}
            cast(max(amount) filter (where resource_name = '{{ name }}') as bigint) as resource_list_{{ name }},
        {% endfor %}
        max(requested) filter (where resource_name = '-pe') as resource_list_slots,
        max(requested) filter (where resource_name = '-q') as requested_queues,
        string_agg(resource_name, ',' order by resource_name) filter (where is_unlimited) as unlimited_requests,
        max(requested) filter (where resource_name in ('gpu_type', 'gpu_model')) as gpu_type,
        -- Sites limit memory through different resources. Of several, the first of these counts.
        coalesce(
            {% for name in ['h_vmem', 'm_mem_free', 'mem_free', 's_vmem', 'h_rss', 'h_data', 'virtual_free', 'mem'] %}
                nullif(max(amount) filter (where resource_name = '{{ name }}'), 0){{ ',' if not loop.last }}
            {% endfor %}
        ) as memory_bytes_per_slot
    from requests
    group by category
),

used as (
    select distinct
        cluster,
        {{ job_block() }} as block,
        category
    from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }} and category is not null
)

select
    used.*,
    parsed.* exclude (category),
    if(gpu_requests.category is null, 0, gpu_requests.gpu_count) as gpu_count,
    gpu_requests.is_per_slot
from used
left join parsed on used.category = parsed.category
left join {{ ref('int_sge__gpu_requests') }} as gpu_requests
    on used.cluster = gpu_requests.cluster and used.category = gpu_requests.category
order by used.block
