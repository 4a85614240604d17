{% macro slurm_epoch(text) -%}
    case
        when {{ text }} in ('', 'Unknown', 'None') then null
        when strlen({{ text }}) < 19 then nullif(try_cast({{ text }} as bigint), 0)
        when strlen({{ text }}) = 19 then cast(epoch(timezone(input_timezone, try_cast({{ text }} as timestamp))) as bigint)
        else cast(epoch(try_cast({{ text }} as timestamptz)) as bigint)
    end
{%- endmacro %}

{% macro slurm_leeway(seconds) -%}
    case
        when not has_local_times or {{ seconds }} is null then 0
        when
            timezone(input_timezone, to_timestamp({{ seconds }} - 3600))
            = timezone(input_timezone, to_timestamp({{ seconds }})) then 3600
        else 0
    end
{%- endmacro %}

{% macro slurm_seconds(text) -%}
    {%- set clock = "string_split(string_split(" ~ text ~ ", '-')[-1], ':')" -%}
    case
        when {{ text }} = '00:00:00' then 0
        -- The usual spelling is read ten times faster as a time of day.
        when {{ text }} like '__:__:__' and {{ text }} < '24' then epoch(try_cast({{ text }} as time))
        when {{ text }} <> '' then
            try_cast({{ clock }}[-1] as double)
            + 60 * try_cast(coalesce({{ clock }}[-2], '0') as double)
            + 3600 * try_cast(coalesce({{ clock }}[-3], '0') as double)
            + if(contains({{ text }}, '-'), 86400 * try_cast(split_part({{ text }}, '-', 1) as double), 0)
    end
{%- endmacro %}

{% macro slurm_whole(text) -%}
    case when {{ text }} <> '' then coalesce(
        case when {{ text }} not like '%.___' then try_cast({{ text }} as bigint) end,
        case
            when regexp_full_match({{ text }}, '\d{1,3}(\D\d{3})+')
                then try_cast(regexp_replace({{ text }}, '\D', '', 'g') as bigint)
        end
    ) end
{%- endmacro %}

{% macro slurm_amount(text) -%}
    case
        when {{ text }} = '' then null
        when contains('KMGTP', right({{ text }}, 1))
            then try_cast(try_cast(left({{ text }}, -1) as double) * 1024 ** strpos('KMGTP', right({{ text }}, 1)) as bigint)
        else {{ slurm_whole(text) }}
    end
{%- endmacro %}

{% macro slurm_granted_bytes(text) -%}
    try(nullif({{ slurm_amount(text) }}, 0) * if(right({{ text }}, 1) <= '9', 1048576, 1))
{%- endmacro %}

{% macro slurm_tres(list, name) -%}
    case
        when contains({{ list }}, '{{ name }}=') then string_split(string_split(',' || {{ list }}, ',{{ name }}=')[2], ',')[1]
    end
{%- endmacro %}

{% macro slurm_gpus(list) -%}
    case
        when not contains({{ list }}, 'gres/gpu') then 0
        when {{ list }} is not null then coalesce(
            {{ slurm_amount(slurm_tres(list, 'gres/gpu')) }},
            list_sum(try_cast(regexp_extract_all({{ list }}, 'gres/gpu:[^=,]+=(\d+)', 1) as integer[])),
            0
        )
    end
{%- endmacro %}

{% macro slurm_gres_gpus(list) -%}
    list_sum(list_transform(
        list_filter(
            string_split(regexp_replace({{ list }}, '\([^)]*\)', '', 'g'), ','),
            lambda gres: regexp_matches(gres, '(^|[:/])(gpu|7696487)([:=]|$)')
        ),
        lambda gres: coalesce(try_cast(regexp_extract(gres, '(gpu|7696487).*[:=](\d+)$', 2) as integer), 1)
    ))
{%- endmacro %}

{% macro slurm_has_other_gpus(list) -%}
    regexp_matches(
        regexp_replace(lower({{ list }}), '(^|[,:/])gpu(mem|util)?([:=][^,]*|,|$)|[^,]*[:=]0(,|$)', ',', 'g'),
        'gpu|(^|[,:/])(shard|mps)([:=,]|$)'
    )
{%- endmacro %}

{% macro slurm_cpu_seconds() -%}
    coalesce(nullif(total_cpu_seconds, 0), nullif(user_cpu_seconds + coalesce(system_cpu_seconds, 0), 0))
{%- endmacro %}

{% macro slurm_cpu_parts() -%}
    {% for name in ['user_cpu_seconds', 'system_cpu_seconds'] %}
        case when cpu_seconds < 1 or greatest(user_cpu_seconds, system_cpu_seconds) > 0 then {{ name }} end
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{% macro slurm_may_go_on(state) -%}
    {{ state }} in ('REQUEUED', 'RESIZING', 'NODE_FAIL', 'PREEMPTED', 'BOOT_FAIL')
{%- endmacro %}
