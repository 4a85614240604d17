-- The hash is taken here because, beside the unnest, it would be taken again for every host.
with lists as (
    select distinct
        hash(exec_hosts) as list_id,
        exec_hosts
    from {{ ref('stg_lsf__records') }}
    where {{ is_changed_job() }}
),

-- A host is written once for each slot, or as 16*host.
entries as (
    select
        list_id,
        unnest(exec_hosts) as entry
    from lists
),

hosts as (
    select
        list_id,
        split_part(entry, '*', -1) as host_name,
        sum(if(contains(entry, '*'), try_cast(split_part(entry, '*', 1) as integer), 1)) as slots
    from entries
    where entry <> ''
    group by list_id, host_name
)

select
    list_id,
    try_cast(sum(slots) as integer) as slots,
    cast(count(*) as integer) as nodes,
    array_to_string(list_sort(list({{ host_entry('host_name', 'slots') }})), '+') as host_list
from hosts
group by list_id
