{#
    A log cannot tell of the future, or of a time before clusters: such a time is a wrong clock or damage.
    The calendar ends with the year after the last load's. That is a literal in the models' SQL, so a record
    is judged alike in every build, and the first load of a year rebuilds them.
#}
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

{# The day that joins dim_date. #}
{% macro local_date(instant, zone) -%}
    cast(timezone({{ zone }}, {{ in_calendar(instant) }}) as date)
{%- endmacro %}
