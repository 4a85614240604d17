{% set most_hosts = 200000 %}

with recursive lists as (
    select distinct node_list
    from {{ ref('int_slurm__allocations') }}
    where {{ is_changed_job() }} and regexp_matches(node_list, '[\[,]')
),

-- Commas inside brackets do not end a name.
patterns as (
    select
        node_list,
        unnest(regexp_extract_all(node_list, '(?:[^,\[]+|\[[^\]]*\])+')) as pattern
    from lists
    where regexp_full_match(node_list, '([^\[\]]|\[[\d,-]+\])+')
),

-- Each bracket multiplies the hosts, so they are counted before any is listed.
sizes as (
    select
        node_list,
        sum(coalesce(list_product(list_transform(
            regexp_extract_all(pattern, '\[([^\]]*)\]', 1),
            lambda spans: coalesce(list_sum(list_transform(
                string_split(spans, ','),
                lambda span: abs(
                    try_cast(split_part(span, '-', -1) as double) - try_cast(split_part(span, '-', 1) as double)
                )
                + 1
            )), 1)
        )), 1)) as hosts
    from patterns
    group by node_list
),

expanded as (
    select
        patterns.node_list,
        patterns.pattern
    from patterns
    inner join sizes on patterns.node_list = sizes.node_list
    where sizes.hosts <= {{ most_hosts }}
    union all
    select
        node_list,
        -- The first number of a span gives the zero padding.
        unnest(flatten(list_transform(
            string_split(regexp_extract(pattern, '\[([^\]]*)\]', 1), ','),
            lambda span: list_transform(
                generate_series(
                    try_cast(split_part(span, '-', 1) as integer), try_cast(split_part(span, '-', -1) as integer)
                ),
                lambda number: regexp_replace(
                    pattern, '\[[^\]]*\]',
                    repeat('0', length(split_part(span, '-', 1)) - length(cast(number as varchar))) || number
                )
            )
        ))) as pattern
    from expanded
    where contains(pattern, '[')
),

host_lists as (
    select
        node_list,
        array_to_string(list_sort(list_distinct(list({{ host_entry('pattern', 'null') }}))), '+') as host_list
    from expanded
    where not contains(pattern, '[')
    group by node_list
)

select
    lists.node_list,
    host_lists.host_list
from lists
left join host_lists on lists.node_list = host_lists.node_list
