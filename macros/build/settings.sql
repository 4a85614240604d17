{#
    Settings are read from raw while a model compiles. As literals they are part of its definition,
    so a new value rebuilds just the models that use it.
#}
{% macro stored_settings(name) %}
    {% if not execute %}
        {{ return([]) }}
    {% endif %}
    {# `dbt compile` and `dbt docs generate` run no start hook. #}
    {% if not run_query("select 1 from duckdb_tables() where schema_name = 'raw' and table_name = 'setting'") %}
        {{ return([]) }}
    {% endif %}
    {% set rows = run_query(
        "select '''' || replace(cluster, '''', '''''') || '''', '''' || replace(value, '''', '''''') || ''''"
        ~ " from raw.setting where name = '" ~ name ~ "' order by cluster"
    ) %}
    {{ return(rows.rows) }}
{% endmacro %}

{# A text literal. #}
{% macro setting(name, default) %}
    {% set rows = jobmart.stored_settings(name) %}
    {{ return(rows[0][1] if rows else "'" ~ default ~ "'") }}
{% endmacro %}

{% macro reporting_zone() %}
    {{ return(jobmart.setting('timezone', 'UTC')) }}
{% endmacro %}

{# Text for the row's `cluster`, or NULL where that cluster does not set it. #}
{% macro cluster_setting(name) -%}
    case
        {% for cluster, value in jobmart.stored_settings(name) -%}
            when cluster = {{ cluster }} then {{ value }}
        {% endfor -%}
        when false then ''
    end
{%- endmacro %}
