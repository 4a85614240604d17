{% set keys = [
    'nodes', 'neednodes', 'procs', 'ncpus', 'nodect', 'select', 'place', 'mem', 'pmem', 'vmem', 'walltime', 'cput',
    'pcput', 'ngpus', 'gpus', 'gpu', 'gpu_type', 'gpu_model', 'mppwidth', 'mppdepth', 'mppnppn', 'mppnodect',
    'mppmem',
] %}

-- Jobs share few requests, so each is read once.
with lists as (
    select distinct
        cluster,
        resource_list
    from {{ ref('stg_pbs__records') }}
    where {{ is_changed_job() }} and resource_list <> ''
),

written as (
    select
        cluster,
        resource_list,
        {% for key in keys %}
            {{ pbs_unquoted(pbs_value('resource_list', 'Resource_List.' ~ key)) }} as list_{{ key }},
        {% endfor %}
        {{ cluster_setting('gpu_resource') }} as gpu_resource,
        {{ pbs_value('resource_list', "Resource_List.' || gpu_resource || '") }} as list_site_gpus
    from lists
)

select
    cluster,
    resource_list,
    list_nodes,
    list_neednodes,
    list_procs,
    list_select,
    list_place,
    try_cast(list_ncpus as integer) as list_ncpus,
    try_cast(regexp_extract(list_nodect, '^\d+') as integer) as list_nodect,
    {% for key in ['mem', 'pmem', 'vmem'] %}
        {{ pbs_bytes('list_' ~ key) }} as list_{{ key }}_bytes,
    {% endfor %}
    {% for key in ['walltime', 'cput', 'pcput'] %}
        {{ pbs_seconds('list_' ~ key) }} as list_{{ key }}_seconds,
    {% endfor %}
    -- A Cray job is mppwidth processes of mppdepth cores each, with mppnppn of them on a node.
    {% for key in ['mppwidth', 'mppdepth', 'mppnppn', 'mppnodect'] %}
        nullif(try_cast(list_{{ key }} as uinteger), 0) as {{ key }},
    {% endfor %}
    try_cast(cast(mppwidth as double) * coalesce(mppdepth, 1) as integer) as mpp_cores,
    try_cast(coalesce(mppnodect, ceil(mppwidth / mppnppn), if(mppwidth = 1, 1, null)) as integer) as mpp_nodes,
    -- Pro totals `select` in ncpus. In TORQUE, ncpus can be 1 beside a request for four cores.
    coalesce(
        mpp_cores,
        if(list_select is null, null, try_cast(list_ncpus as integer)),
        {{ pbs_request_total('list_select', 'ncpus', 1) }},
        try(try_cast(list_procs as integer) + coalesce({{ pbs_request_total('list_nodes', 'ppn', 1) }}, 0)),
        {{ pbs_request_total('coalesce(list_nodes, list_neednodes)', 'ppn', 1) }},
        try_cast(list_ncpus as integer)
    ) as requested_cores,
    coalesce(
        try_cast(cast({{ pbs_bytes('list_mppmem') }} as double) * mppwidth as bigint),
        list_mem_bytes,
        try_cast(cast(list_pmem_bytes as double) * requested_cores as bigint)
    ) as requested_memory_bytes,
    case
        when list_site_gpus is not null then try_cast(list_site_gpus as integer)
        when contains(':' || replace(list_select, '+', ':'), ':' || gpu_resource || '=')
            then {{ pbs_request_total('list_select', "' || regexp_escape(gpu_resource) || '", 0) }}
        when list_ngpus is not null then try_cast(list_ngpus as integer)
        when regexp_matches(list_nodes, ':gpus?=') then {{ pbs_request_total('list_nodes', 'gpus?', 0) }}
        when coalesce(list_gpus, list_gpu) is not null then try_cast(coalesce(list_gpus, list_gpu) as integer)
        when contains(list_select, 'ngpus=') then {{ pbs_request_total('list_select', 'ngpus', 0) }}
        when regexp_matches(list_neednodes, ':gpus?=') then {{ pbs_request_total('list_neednodes', 'gpus?', 0) }}
        -- One site writes a whole nodes request in nodect.
        else coalesce({{ pbs_request_total('written.list_nodect', 'gpus?', 0) }}, 0)
    end as requested_gpus,
    -- Beside ngpus=0, a model is only a site's default. Moab's generic resources stand in a value: gres=gpu:2.
    {{ asks_for_gpus(
        "if(list_ngpus is null, resource_list, regexp_replace(resource_list, 'gpu_(type|model)=', '', 'g'))"
    ) }} or regexp_matches(resource_list, '(?i)gres[=:]\S*gpu') or requested_gpus is null as is_gpu_named,
    coalesce(
        list_gpu_type, list_gpu_model, nullif(regexp_extract(list_select, 'gpu_(?:type|model)=([^:+]+)', 1), '')
    ) as gpu_type
from written
