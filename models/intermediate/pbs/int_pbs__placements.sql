with placements as (
    select
        {{ pbs_placement_id() }} as placement_id,
        string_split(any_value(exec_host), '+') as entries,
        string_split(any_value(exec_vnode), ')+(') as chunks
    from {{ ref('stg_pbs__records') }}
    where {{ is_changed_job() }} and coalesce(exec_host, exec_vnode) is not null
    group by placement_id
),

-- Pro lists the chunks of exec_vnode in the order of exec_host.
entries as (
    select
        placement_id,
        contains(chunks[1], '=') and len(chunks) >= coalesce(len(entries), 0) as has_chunks,
        unnest(entries) as entry,
        unnest(chunks) as chunk
    from placements
),

entry_cores as (
    select
        placement_id,
        -- A vnode's name need not be its host's, so it is the last resort.
        coalesce(split_part(entry, '/', 1), regexp_extract(chunk, '^\(?([^:\[)]*)', 1)) as host_name,
        split_part(entry, '/', 2) as slots,
        if(has_chunks, {{ pbs_chunk_total('chunk', 'ncpus') }}, null) as chunk_cores,
        case
            when chunk_cores is not null then chunk_cores
            when contains(entry, '*') then try_cast(split_part(entry, '*', 2) as integer)
            when contains(slots, '-') or contains(slots, ',')
                then list_sum(list_transform(
                    string_split(slots, ','),
                    lambda span: 1
                    + try_cast(split_part(span, '-', -1) as integer)
                    - cast(try_cast(split_part(span, '-', 1) as integer) as bigint)
                ))
            when entry is not null then 1  -- The number is the slot's index, not a count.
        end as cores,
        if(contains(chunk, ':ngpus='), {{ pbs_chunk_total('chunk', 'ngpus') }}, null) as gpus,
        if(contains(lower(chunk), 'gpu'), {{ asks_for_gpus('chunk') }}, false) as is_gpu_named
    from entries
),

hosts as (
    select
        placement_id,
        host_name,
        sum(cores) as cores,
        sum(gpus) as gpus,
        bool_or(chunk_cores is not null) as has_vnodes,
        bool_or(is_gpu_named) as is_gpu_named
    from entry_cores
    where host_name <> ''
    group by placement_id, host_name
)

select
    placement_id,
    count(*) as nodes,
    try_cast(sum(cores) as integer) as placed_cores,
    try_cast(sum(gpus) as integer) as placed_gpus,
    bool_or(has_vnodes) as has_vnodes,
    bool_or(is_gpu_named) as is_gpu_named,
    array_to_string(list_sort(list({{ host_entry('host_name', 'cores') }})), '+') as host_list
from hosts
group by placement_id
