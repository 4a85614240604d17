{# The start hook. With it a fresh checkout, or a scheduler that a site lacks, gives empty marts. #}
{% macro prepare_warehouse() %}
    {{ jobmart.ledger_tables() }}
    select error('the warehouse has format version ' || version || ', newer than this jobmart reads. Upgrade jobmart.')
    from raw.format
    where version > 1;
    {{ jobmart.site_tables() }}
    {% for scheduler in jobmart.schedulers() %}
        {{ jobmart[scheduler ~ '_tables']() }}
    {% endfor %}

    create schema if not exists build;
    create table if not exists build.model (
        name varchar not null,
        definition varchar not null,  -- Digest of its SQL and of what it reads.
        edition varchar not null,  -- New whenever it is built from nothing, which its readers then are too.
        watermark integer not null,  -- The last raw.change that it holds. -1 until it is built.
        follows varchar not null  -- Whose new records it must be run for: a scheduler's, all or none.
    );
    {% set stored = (graph.nodes.values() if execute else [])
        | selectattr('config.materialized', 'in', ['incremental_mart', 'portable_view']) | map(attribute='name') | list %}
    delete from build.model where name not in {{ stored }};
    insert into build.model
    select name, '', '', -1, 'all' from unnest({{ stored }}) as models (name) anti join build.model using (name);
    create table if not exists build.changed_days (change_id integer not null, first_date date, last_date date);
    delete from build.changed_days where change_id <= (select min(watermark) from build.model);
{% endmacro %}

{# `marts`, not dbt's `main_marts`. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{- custom_schema_name or target.schema -}}
{% endmacro %}
