{% set all_resources = "concat_ws(',', coalesce(alloctres_gpus, reqtres_gpus), allocgres, reqgres)" %}

with attempts as (
    select
        *,
        {{ cluster_setting('gpu_resource') }} as gpu_resource,
        {% for name in ['alloctres', 'reqtres'] %}
            case
                when gpu_resource is null then {{ name }}
                else regexp_replace({{ name }}, 'gres/' || regexp_escape(gpu_resource) || '([:=])', 'gres/gpu\1', 'g')
            end as {{ name }}_gpus,
        {% endfor %}
        {% for name in ['cpu', 'mem'] %}
            {{ slurm_tres('alloctres', name) }} as alloctres_{{ name }},
            {{ slurm_tres('reqtres', name) }} as reqtres_{{ name }},
        {% endfor %}
        {{ slurm_tres('alloctres', 'node') }} as alloctres_node,
        if(ends_with(reqmem, 'c') or ends_with(reqmem, 'n'), rtrim(reqmem, 'cn'), reqmem) as reqmem_amount
    from {{ ref('int_slurm__attempts') }}
),

resources as (
    select
        *,
        -- Before 22.05, a job that never started has its end as its start.
        start_time is not null and not coalesce(
            state_name in ('CANCELLED', 'DEADLINE')
            and start_time = end_time
            and coalesce(alloctres, node_list) is null,
            false
        ) as has_started,
        coalesce({{ slurm_amount('alloctres_cpu') }}, cpu_count) as cpus,
        coalesce({{ slurm_amount('alloctres_node') }}, node_count) as nodes,
        coalesce({{ slurm_amount('reqtres_cpu') }}, requested_cpu_count) as requested_cpus,
        {{ slurm_granted_bytes('reqmem_amount') }} as written_memory_bytes,
        -- Slurm marks memory per CPU with bit 31 of the megabytes, and old versions print that bit.
        reqmem like '%n' and written_memory_bytes >= 2 ** 51 as has_per_cpu_bit,
        try_cast(case
            when has_per_cpu_bit then (written_memory_bytes - 2 ** 51) * cpus
            when reqmem like '%c' then written_memory_bytes * cast(cpus as double)
            when reqmem like '%n' then written_memory_bytes * cast(nodes as double)
            else written_memory_bytes
        end as bigint) as reqmem_bytes,
        {{ slurm_gpus('alloctres_gpus') }} as allocated_gpus,
        {{ slurm_gpus('reqtres_gpus') }} as requested_gpus,
        try({{ slurm_gres_gpus('reqgres') }} * if(contains(reqgres, 'PER_JOB'), 1, nodes)) as gres_gpus,
        {{ slurm_gres_gpus('allocgres') }} as allocated_gres_gpus,
        coalesce(
            nullif(allocated_gpus, 0), allocated_gres_gpus,
            -- Where AllocTRES tracks no GPUs, ReqTRES has none either.
            if(alloctres is null, nullif(requested_gpus, 0), null), gres_gpus,
            allocated_gpus, requested_gpus
        ) as whole_gpus,
        case
            when whole_gpus > 0 or (allocgres is null and reqgres is null and not contains(alloctres_gpus, '/'))
                then false
            else {{ slurm_has_other_gpus(all_resources) }}
        end as has_uncounted_gpus
    from attempts
)

select
    * exclude (
        node_count, cpu_count, requested_cpu_count, written_memory_bytes, has_per_cpu_bit, reqmem_bytes,
        allocated_gpus, requested_gpus, gres_gpus, allocated_gres_gpus, reqmem_amount,
        alloctres_cpu, alloctres_node, alloctres_mem, reqtres_cpu, reqtres_mem,
        gpu_resource, alloctres_gpus, reqtres_gpus, whole_gpus, total_cpu_seconds, sampled_cpu_seconds
    ),
    coalesce({{ slurm_cpu_seconds() }}, nullif(sampled_cpu_seconds, 0)) as cpu_seconds,
    coalesce(
        {{ slurm_granted_bytes('alloctres_mem') }},
        {{ slurm_granted_bytes('reqtres_mem') }},
        nullif(reqmem_bytes, 0)
    ) as memory_bytes,
    if(has_uncounted_gpus, null, whole_gpus) as gpus,
    coalesce(gpus > 0 and coalesce(nullif(allocated_gpus, 0), allocated_gres_gpus) is null, false)
        as has_requested_gpus_only,
    case
        when gpus > 0 then nullif(array_to_string(list_sort(list_distinct(regexp_extract_all(
            {{ all_resources }}, 'gpu:([^=,:(]+)[=:]', 1
        ))), ','), '')
    end as gpu_type
from resources
