{% macro is_outside_calendar(instant) -%}
    {%- set rows = jobmart.read_raw(
        'load', "select year(timezone('UTC', max(loaded_at))) + 2 from raw.load having count(*) > 0"
    ) if execute else [] -%}
    ({{ instant }} not between timestamptz '1990-01-01 00:00:00+00'
    and timestamptz '{{ rows[0][0] | int if rows else 2100 }}-01-01 00:00:00+00' - to_microseconds(1))
{%- endmacro %}

{% macro in_calendar(instant) -%}
    case when not {{ is_outside_calendar(instant) }} then {{ instant }} end
{%- endmacro %}

{% macro local_date(instant, zone) -%}
    cast(timezone({{ zone }}, {{ in_calendar(instant) }}) as date)
{%- endmacro %}
