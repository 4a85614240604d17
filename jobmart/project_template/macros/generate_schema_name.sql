{# `marts`, not dbt's `main_marts`. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{- jobmart.generate_schema_name(custom_schema_name, node) -}}
{% endmacro %}
