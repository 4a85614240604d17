{% set most_hosts = 200000 %}

-- A list is known by a key below, since carrying its text on each of its hosts would cost the square of its length.
with recursive lists as (
    select
        node_list,
        min(record_key) as list_key
    from {{ ref('int_slurm__jobs') }}
    where {{ is_changed_job() }} and regexp_matches(node_list, '[\[,]')
    group by node_list
),

-- Commas inside brackets do not end a name.
patterns as (
    select
        list_key,
        unnest(regexp_extract_all(node_list, '(?:[^,\[]+|\[[^\]]*\])+')) as pattern
    from lists
    where regexp_full_match(node_list, '([^\[\]]|\[[\d,-]+\])+')
),

-- Each bracket multiplies the hosts, so they are counted before any is listed.
sizes as (
    select
        list_key,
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
    group by list_key
),

-- Each round opens the first bracket of a pattern.
expanded as (
    select
        patterns.list_key,
        patterns.pattern
    from patterns
    inner join sizes on patterns.list_key = sizes.list_key
    where sizes.hosts <= {{ most_hosts }}
    union all
    (
        with brackets as (
            select
                list_key,
                split_part(pattern, '[', 1) as prefix,
                string_split(regexp_extract(pattern, '\[([^\]]*)\]', 1), ',') as spans,
                substring(pattern, strpos(pattern, ']') + 1) as suffix
            from expanded
            where contains(pattern, '[')
        ),

        spans as (
            select
                * exclude (spans),
                unnest(spans) as span
            from brackets
        ),

        numbers as (
            select
                *,
                unnest(generate_series(
                    try_cast(split_part(span, '-', 1) as integer), try_cast(split_part(span, '-', -1) as integer)
                )) as number
            from spans
        )

        -- The first number of a span gives the zero padding.
        select
            list_key,
            concat(
                prefix, repeat('0', length(split_part(span, '-', 1)) - length(cast(number as varchar))), number, suffix
            ) as pattern
        from numbers
    )
),

host_lists as (
    select
        list_key,
        array_to_string(list_sort(list_distinct(list({{ host_entry('pattern', 'null') }}))), '+') as host_list
    from expanded
    where not contains(pattern, '[')
    group by list_key
)

select
    lists.node_list,
    host_lists.host_list
from lists
left join host_lists on lists.list_key = host_lists.list_key
