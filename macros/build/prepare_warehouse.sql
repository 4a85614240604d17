{# The start hook. With it a fresh checkout, or a scheduler that a site lacks, gives empty marts. #}
{% macro prepare_warehouse() %}
    {{ jobmart.ledger_tables() }}
    select error('the warehouse has format version ' || version || ', newer than this jobmart reads. Upgrade jobmart.')
    from raw.format
    where version > 1;
    {% for scheduler in jobmart.schedulers() %}
        {{ jobmart[scheduler ~ '_tables']() }}
    {% endfor %}

    create schema if not exists build;
    create table if not exists build.model (
        name varchar not null,
        definition varchar not null,  -- Digest of its SQL and of what it reads.
        edition varchar not null,  -- New whenever it is built from nothing, which its readers then are too.
        watermark integer  -- The last raw.change that it holds. NULL for a view.
    );
    create table if not exists build.changed_days (change_id integer not null, first_date date, last_date date);
    delete from build.changed_days where change_id <= (select min(watermark) from build.model);
{% endmacro %}

{# `marts`, not dbt's `main_marts`. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{- custom_schema_name or target.schema -}}
{% endmacro %}
