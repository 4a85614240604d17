{# MD5, because DuckDB's hash() may differ between versions. md5_number_lower() is four times slower. #}
{% macro stable_key(parts, bits=63) -%}
    cast(md5_number(concat(
        {%- for part in parts %}{{ part }}{{ ", '|', " if not loop.last }}{% endfor -%}
    )) >> {{ 128 - bits }} as bigint)
{%- endmacro %}

{% macro unknown_member_key() -%}
    cast(-1 as bigint)
{%- endmacro %}

{# Queues and hosts belong to the row's `cluster`. 48 bits pass unharmed through BI tools written in JavaScript. #}
{% macro member_key(kind, name) -%}
    if(
        {{ name }} is null,
        {{ unknown_member_key() }},
        {{ stable_key(['cluster', name] if kind in ('queue', 'host') else [name], bits=48) }}
    )
{%- endmacro %}
