{% macro pbs_unquoted(value) -%}
    case
        when {{ value }} like '"%"' or {{ value }} like '''%''' then nullif({{ value }}[2:-2], '')
        else nullif({{ value }}, '')
    end
{%- endmacro %}

{% macro pbs_value(pairs, key) -%}
    if(
        contains({{ pairs }}, '{{ key }}='),
        nullif(string_split(string_split(chr(10) || {{ pairs }}, chr(10) || '{{ key }}=')[2], chr(10))[1], ''),
        null
    )
{%- endmacro %}

{% macro pbs_bytes(size) -%}
    case
        when {{ size }} like '%kb' and try_cast({{ size }}[:-3] as uinteger) is not null and {{ size }} not like '%.%'
            then cast({{ size }}[:-3] as bigint) * 1024
        when regexp_full_match({{ size }}, '(?i)\d+(\.\d+)?[kmgtpe]?[bw]?')
            then try_cast(floor(
                cast(regexp_extract({{ size }}, '^[\d.]+') as double)
                * 1024 ** strpos('kmgtpe', right(rtrim(lower({{ size }}), 'bw'), 1))
                * if(lower({{ size }}) like '%w', 8, 1)
            ) as bigint)
    end
{%- endmacro %}

{% macro pbs_seconds(duration) -%}
    case
        when {{ duration }} like '__:__:__' and {{ duration }} < '24' and try_cast({{ duration }} as time) is not null
            then epoch(cast({{ duration }} as time))
        when regexp_full_match({{ duration }}, '(\d{1,9}:){0,2}\d{1,15}(\.\d+)?')
            then
                cast(split_part({{ duration }}, ':', -1) as double)
                + 60 * coalesce(try_cast(split_part({{ duration }}, ':', -2) as bigint), 0)
                + 3600 * coalesce(try_cast(split_part({{ duration }}, ':', -3) as bigint), 0)
    end
{%- endmacro %}

{% macro pbs_request_total(request, key, default) -%}
    try_cast(list_sum(list_transform(
        string_split({{ request }}, '+'),
        lambda part: coalesce(try_cast(split_part(part, ':', 1) as double), 1)
        * coalesce(try_cast(regexp_extract(part, '(?:^|:){{ key }}=(\d+)', 1) as double), {{ default }})
    )) as integer)
{%- endmacro %}

{% macro pbs_job_key(created='ctime') -%}
    {{ stable_key(["'pbs'", 'cluster', 'server', 'job_number', 'array_index', created]) }}
{%- endmacro %}

{% macro pbs_attempt_key() -%}
    {{ stable_key(["'pbs'", 'cluster', 'server', 'job_number', 'array_index', 'ctime', 'start_time']) }}
{%- endmacro %}

{% macro pbs_placement_id() -%}
    hash(exec_host, exec_vnode)
{%- endmacro %}

{% macro pbs_chunk_total(chunk, resource) -%}
    list_sum(list_transform(
        string_split({{ chunk }}, ':{{ resource }}=')[2:],
        lambda rest: try_cast(split_part(split_part(rtrim(rest, ')'), ':', 1), '+', 1) as integer)
    ))
{%- endmacro %}

{% macro pbs_logged_at(stamp) -%}
    timezone(loads.input_timezone, {{ stamp }})
{%- endmacro %}
