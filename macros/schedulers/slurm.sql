{# Epoch seconds, or ISO text with or without an offset. A local time in the repeated hour gets its later reading. #}
{% macro slurm_epoch(text) -%}
    case
        when {{ text }} in ('', 'Unknown', 'None') then null
        when strlen({{ text }}) < 19 then nullif(try_cast({{ text }} as bigint), 0)
        when strlen({{ text }}) = 19 then cast(epoch(timezone(input_timezone, try_cast({{ text }} as timestamp))) as bigint)
        else cast(epoch(try_cast({{ text }} as timestamptz)) as bigint)
    end
{%- endmacro %}

{# 3600 where a local time also has a reading one hour earlier, else 0. #}
{% macro slurm_leeway(seconds) -%}
    case
        when not has_local_times or {{ seconds }} is null then 0
        when
            timezone(input_timezone, to_timestamp({{ seconds }} - 3600))
            = timezone(input_timezone, to_timestamp({{ seconds }})) then 3600
        else 0
    end
{%- endmacro %}

{# [[D-]HH:]MM:SS[.mmm] or plain seconds. UNLIMITED, INVALID and Partition_Limit are NULL. #}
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

{# A whole number, which a spreadsheet may have given thousands marks. #}
{% macro slurm_whole(text) -%}
    case when {{ text }} <> '' then coalesce(
        case when {{ text }} not like '%.___' then try_cast({{ text }} as bigint) end,
        case
            when regexp_full_match({{ text }}, '\d{1,3}(\D\d{3})+')
                then try_cast(regexp_replace({{ text }}, '\D', '', 'g') as bigint)
        end
    ) end
{%- endmacro %}

{# A number whose K, M, G, T or P is a power of 1024. Counts can have one too. #}
{% macro slurm_amount(text) -%}
    case
        when {{ text }} = '' then null
        when contains('KMGTP', right({{ text }}, 1))
            then try_cast(try_cast(left({{ text }}, -1) as double) * 1024 ** strpos('KMGTP', right({{ text }}, 1)) as bigint)
        else {{ slurm_whole(text) }}
    end
{%- endmacro %}

{# Memory that is asked for or allocated is in MiB where it has no unit. What was used is in bytes. #}
{% macro slurm_granted_bytes(text) -%}
    try(nullif({{ slurm_amount(text) }}, 0) * if(right({{ text }}, 1) <= '9', 1048576, 1))
{%- endmacro %}

{#
    The value of one name in a list such as cpu=4,gres/gpu=2. Names match exactly: gres/gpumem is no GPU.
    Where speed matters, give it a column before slurm_amount reads it, which repeats its argument.
#}
{% macro slurm_tres(list, name) -%}
    case
        when contains({{ list }}, '{{ name }}=') then string_split(string_split(',' || {{ list }}, ',{{ name }}=')[2], ',')[1]
    end
{%- endmacro %}

{# gres/gpu is the total. Only a site that tracks nothing but types needs their sum. #}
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

{#
    The GPUs in an old GRES list such as gpu:a100:2,gpu(IDX:0). A request is for each node.
    7696487 is the number that Slurm derives from the name gpu, and some versions print in its place.
#}
{% macro slurm_gres_gpus(list) -%}
    list_sum(list_transform(
        list_filter(
            string_split(regexp_replace({{ list }}, '\([^)]*\)', '', 'g'), ','),
            lambda gres: regexp_matches(gres, '(^|[:/])(gpu|7696487)([:=]|$)')
        ),
        lambda gres: coalesce(try_cast(regexp_extract(gres, '(gpu|7696487).*[:=](\d+)$', 2) as integer), 1)
    ))
{%- endmacro %}

{# Whether a list holds a share of a GPU, or something named like a GPU that is neither one nor a reading of its use. #}
{% macro slurm_has_other_gpus(list) -%}
    regexp_matches(
        regexp_replace(lower({{ list }}), '(^|[,:/])gpu(mem|util)?([:=][^,]*|,|$)|[^,]*[:=]0(,|$)', ',', 'g'),
        'gpu|(^|[,:/])(shard|mps)([:=,]|$)'
    )
{%- endmacro %}

{# The CPU time that Slurm counted for the row's job or step, or NULL if that is 0. #}
{% macro slurm_cpu_seconds() -%}
    coalesce(nullif(total_cpu_seconds, 0), nullif(user_cpu_seconds + coalesce(system_cpu_seconds, 0), 0))
{%- endmacro %}

{# The two parts of the row's `cpu_seconds`. Where both are 0 and it is not, they were not measured. #}
{% macro slurm_cpu_parts() -%}
    {% for name in ['user_cpu_seconds', 'system_cpu_seconds'] %}
        case when cpu_seconds < 1 or greatest(user_cpu_seconds, system_cpu_seconds) > 0 then {{ name }} end
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{# States after which the same job runs on. #}
{% macro slurm_may_go_on(state) -%}
    {{ state }} in ('REQUEUED', 'RESIZING', 'NODE_FAIL', 'PREEMPTED', 'BOOT_FAIL')
{%- endmacro %}
