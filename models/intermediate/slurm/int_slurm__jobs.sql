with attempts as (select * from {{ ref('int_slurm__attempts') }}),

step_totals as (
    select
        record_key,
        count(*) as steps,
        -- A step that was last seen running has not reported its usage.
        if(bool_and(is_ended), cast(sum({{ exact(measured('total_cpu_seconds')) }}) as double), null) as cpu_seconds,
        if(bool_and(is_ended), max(peak_memory_bytes), null) as peak_memory_bytes
    from {{ ref('int_slurm__steps') }}
    group by record_key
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
        coalesce({{ slurm_amount(slurm_tres('alloctres', 'cpu')) }}, cpu_count) as cpus,
        coalesce({{ slurm_amount(slurm_tres('alloctres', 'node')) }}, node_count) as nodes,
        coalesce({{ slurm_amount(slurm_tres('reqtres', 'cpu')) }}, requested_cpu_count) as requested_cpus,
        {{ slurm_amount("rtrim(reqmem, 'cn')") }} as written_memory_bytes,
        -- Slurm marks memory per CPU with bit 31 of the megabytes, and old versions print that bit.
        reqmem like '%n' and written_memory_bytes >= 2 ** 51 as has_per_cpu_bit,
        try_cast(case
            when has_per_cpu_bit then (written_memory_bytes - 2 ** 51) * cpus
            when reqmem like '%c' then written_memory_bytes * cast(cpus as double)
            when reqmem like '%n' then written_memory_bytes * cast(nodes as double)
            else written_memory_bytes
        end as bigint) as reqmem_bytes,
        {{ slurm_gpus('alloctres') }} as allocated_gpus,
        {{ slurm_gpus('reqtres') }} as requested_gpus,
        try({{ slurm_gres_gpus('reqgres') }} * if(contains(reqgres, 'PER_JOB'), 1, nodes)) as gres_gpus,
        {{ slurm_gres_gpus('allocgres') }} as allocated_gres_gpus
    from attempts
)

select
    resources.*,
    coalesce(step_totals.steps, 0) as steps,
    -- The job's own figure is already the sum of its steps. With no steps exported it is 0, which is unknown.
    coalesce(nullif(resources.total_cpu_seconds, 0), step_totals.cpu_seconds) as cpu_seconds,
    step_totals.peak_memory_bytes,
    coalesce(
        nullif({{ slurm_amount(slurm_tres('resources.alloctres', 'mem')) }}, 0),
        nullif({{ slurm_amount(slurm_tres('resources.reqtres', 'mem')) }}, 0),
        nullif(resources.reqmem_bytes, 0)
    ) as memory_bytes,
    coalesce(
        nullif(resources.allocated_gpus, 0), resources.allocated_gres_gpus,
        -- Where AllocTRES tracks no GPUs, ReqTRES has none either.
        if(resources.alloctres is null, nullif(resources.requested_gpus, 0), null), resources.gres_gpus,
        resources.allocated_gpus, resources.requested_gpus
    ) as gpus,
    coalesce(gpus > 0 and coalesce(nullif(resources.allocated_gpus, 0), resources.allocated_gres_gpus) is null, false)
        as has_requested_gpus_only,
    case
        when gpus > 0 then nullif(array_to_string(list_sort(list_distinct(regexp_extract_all(
            coalesce(resources.alloctres, resources.reqtres, '') || ',' || coalesce(resources.reqgres, ''),
            'gpu:([^=,:]+)[=:]', 1
        ))), ','), '')
    end as gpu_type
from resources
left join step_totals on resources.record_key = step_totals.record_key
