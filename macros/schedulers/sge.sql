{% macro sge_epoch_seconds(time) -%}
    case
        when {{ time }} >= 5e14 then {{ time }} / 1e6
        when {{ time }} >= 5e11 then {{ time }} / 1e3
        when {{ time }} > 0 then cast({{ time }} as double)
    end
{%- endmacro %}

{% macro sge_text(field) -%}
    nullif(nullif({{ field }}, 'NONE'), '')
{%- endmacro %}

{% macro sge_amount(text) -%}
    {%- set digits = "regexp_replace(" ~ text ~ ", '[kKmMgGtT]$', '')" -%}
    case
        when regexp_full_match({{ digits }}, '0[xX][0-9a-fA-F]+') then try_cast({{ digits }} as ubigint)
        when regexp_full_match({{ digits }}, '0[0-7]{1,20}')
            then list_sum(list_transform(
                range(length({{ digits }})),
                lambda place: cast(substr(reverse({{ digits }}), place + 1, 1) as double) * 8 ** place
            ))
        when regexp_full_match({{ digits }}, '(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?') then try_cast({{ digits }} as double)
    end
    * 1024 ** strpos('KMGT', right({{ text }}, 1))
    * 1000 ** strpos('kmgt', right({{ text }}, 1))
{%- endmacro %}

{% macro sge_clock_seconds(text) -%}
    case
        when regexp_full_match({{ text }}, '\d*:\d*:\d*(\.\d+)?')
            then
                3600 * cast('0' || split_part({{ text }}, ':', 1) as double)
                + 60 * cast('0' || split_part({{ text }}, ':', 2) as double)
                + cast('0' || split_part({{ text }}, ':', 3) as double)
    end
{%- endmacro %}

{% macro sge_resource_list() %}
    {{ return({
        'text': ['arch', 'qname', 'hostname', 'calendar', 'tmpdir'],
        'amount': [
            'notify', 'min_cpu_interval', 'seq_no', 's_rt', 'h_rt', 's_cpu', 'h_cpu', 's_data', 'h_data', 's_stack',
            'h_stack', 's_core', 'h_core', 's_rss', 'h_rss', 's_vmem', 'h_vmem', 's_fsize', 'h_fsize',
        ],
    }) }}
{% endmacro %}

{% macro sge_counters() %}
    {{ return([
        'ru_maxrss', 'ru_ixrss', 'ru_ismrss', 'ru_idrss', 'ru_isrss', 'ru_minflt', 'ru_majflt', 'ru_nswap',
        'ru_inblock', 'ru_oublock', 'ru_msgsnd', 'ru_msgrcv', 'ru_nsignals', 'ru_nvcsw', 'ru_nivcsw',
    ]) }}
{% endmacro %}
