{% macro record_site_marks() %}
    create table if not exists build.site_mark (mart varchar not null, column_name varchar not null, share varchar not null);
    {% for node in (graph.nodes.values() if execute else [])
        if node.package_name != 'jobmart' and node.schema == 'marts' and node.resource_type in ('model', 'seed', 'snapshot') %}
        {% set mart = "lower('" ~ dbt.escape_single_quotes(node.alias) ~ "')" %}
        delete from build.site_mark where mart = {{ mart }};
        {% for column in node.columns.values() if 'share' in column.config.meta %}
            insert into build.site_mark values (
                {{ mart }},
                lower('{{ dbt.escape_single_quotes(column.name) }}'),
                '{{ dbt.escape_single_quotes(column.config.meta.share | string) }}'
            );
        {% endfor %}
    {% endfor %}
{% endmacro %}
