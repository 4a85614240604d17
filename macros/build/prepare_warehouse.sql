{# The start hook. With it a fresh checkout, or a scheduler that a site lacks, gives empty marts. #}
{% macro prepare_warehouse() %}
    {% set version = jobmart.migrate_raw() %}
    begin;
    {{ jobmart.ledger_tables() }}
    {{ jobmart.statement_tables() }}
    {{ jobmart.site_tables() }}
    {% for scheduler in jobmart.schedulers() %}
        {{ jobmart[scheduler ~ '_tables']() }}
    {% endfor %}
    insert into raw.format select {{ version }} where not exists (from raw.format);
    commit;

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

{#
    Runs the migrations that the warehouse has not had, as the loaders do, and returns this release's format version.
    They run while the hook compiles: an error there stops dbt, but after a hook that fails it may still run the models.
#}
{% macro migrate_raw() %}
    {% set migrations = {} %}
    {% for part in jobmart.schedulers() | list + ['raw'] if (part ~ '_migrations') in jobmart %}
        {% for section in jobmart[part ~ '_migrations']().split('\n-- FORMAT ')[1:] %}
            {% set number, _, statements = section.partition('\n') %}
            {% do migrations.update({number | int: migrations.get(number | int, '') ~ statements ~ '\n;'}) %}
        {% endfor %}
    {% endfor %}
    {% set latest = migrations | max %}
    {% set rows = jobmart.read_raw('format', 'select version from raw.format') %}
    {% set stored = rows[0][0] | int if rows else latest %}
    {% if stored > latest %}
        {% do exceptions.raise_compiler_error(
            'the warehouse has format version ' ~ stored ~ ', newer than this jobmart reads (' ~ latest ~ '). Upgrade jobmart.'
        ) %}
    {% endif %}
    {# These commands compile the hook without running it, and must change nothing. #}
    {% if flags.WHICH not in ('compile', 'generate', 'show') %}
        {% for version in range(stored + 1, latest + 1) %}
            {% do run_query("begin; set variable generated_sql = '';\n" ~ migrations[version]) %}
            {% set generated = run_query("select getvariable('generated_sql')").rows[0][0] or '' %}
            {% do run_query(
                generated ~ '\n;' ~ jobmart.after_migration()
                ~ 'update raw.format set version = ' ~ version ~ '; commit;'
            ) %}
        {% endfor %}
    {% endif %}
    {{ return(latest) }}
{% endmacro %}

{# `marts`, not dbt's `main_marts`. #}
{% macro generate_schema_name(custom_schema_name, node) %}
    {{- custom_schema_name or target.schema -}}
{% endmacro %}
