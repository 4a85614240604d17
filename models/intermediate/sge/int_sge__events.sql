with records as (
    select * from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }} and not is_intermediate
),

cut_records as (
    select * from {{ ref('int_sge__cut_records') }}
    where {{ is_changed_job() }}
),

sub_tasks as (
    select * from {{ ref('int_sge__sub_tasks') }}
    where {{ is_changed_job() }}
),

categories as (
    select * from {{ ref('int_sge__categories') }}
    where block in (
        select {{ job_block() }} from {{ ref('stg_sge__records') }}
        where {{ is_changed_job() }}
    )
)

select
    records.* exclude (is_intermediate, is_from_reporting, start_time, cpu, mem, io, iow, maxvmem),
    categories.* exclude (cluster, block, category),
    if(records.pe_taskid is null, records.record_id, sub_tasks.master_record_id) as run_key,
    -- Where the first pieces are in a reporting file that was not loaded, the last still has whole-job totals.
    records.is_from_reporting
    and records.ru_wallclock > records.end_time - coalesce(cut_records.start_time, records.start_time) + 1.5
        as lacks_first_pieces,
    if(
        lacks_first_pieces,
        records.end_time - records.ru_wallclock,
        coalesce(cut_records.start_time, records.start_time)
    ) as start_time,
    greatest(
        records.cpu + coalesce(cut_records.earlier_cpu, 0),
        if(lacks_first_pieces, records.ru_utime + records.ru_stime, null)
    ) as cpu,
    {% for name in ['mem', 'io', 'iow'] %}
        records.{{ name }} + coalesce(cut_records.earlier_{{ name }}, 0) as {{ name }},
    {% endfor %}
    greatest(records.maxvmem, cut_records.earlier_maxvmem) as maxvmem,
    -- No record says whether a consumable counts per job or per slot. A fraction, or a slave's, is likely per slot.
    case
        when categories.has_uncounted_gpus is null then 0
        when not categories.has_uncounted_gpus then round(
            categories.global_gpus
            * if(coalesce(categories.gpu_request = 'per_slot', categories.global_gpus % 1 > 0), records.slots, 1)
            + categories.master_gpus
            + categories.slave_gpus
            * least(greatest(records.slots - 1, 0), if(categories.gpu_request = 'per_job', 1, null)),
            2
        )
    end as gpus,
    coalesce(
        categories.gpu_request is null and records.slots > 1 and categories.global_gpus + categories.slave_gpus > 0,
        false
    ) as is_gpu_count_guessed
from records
left join cut_records on records.record_id = cut_records.record_id
left join sub_tasks on records.record_id = sub_tasks.record_id
left join categories
    on
        records.cluster = categories.cluster
        and {{ job_block('records.job_number') }} = categories.block
        and records.category = categories.category
where cut_records.is_also_whole is not true
