{# What both materializations know and record about a model. #}

{# DuckDB names a database after its file, so SQL that names it breaks when the file is renamed. #}
{% macro without_database(sql) %}
    {{ return(sql | replace('"' ~ this.database ~ '"."', '"')) }}
{% endmacro %}

{# The models and seeds that a node reads, looking through ephemeral models, and through views too. #}
{% macro stored_parents(node) %}
    {% set parents = [] %}
    {% for unique_id in node.depends_on.nodes if unique_id in graph.nodes %}
        {% set parent = graph.nodes[unique_id] %}
        {% if parent.config.materialized != 'ephemeral' %}
            {% do parents.append(parent) %}
        {% endif %}
        {% if parent.config.materialized in ('ephemeral', 'portable_view') %}
            {% do parents.extend(jobmart.stored_parents(parent)) %}
        {% endif %}
    {% endfor %}
    {{ return(parents | unique(attribute='unique_id') | sort(attribute='unique_id') | list) }}
{% endmacro %}

{#
    `is_current`: the stored model was built by this very SQL from these very parents.
    `reachable`: the last change that all of its parents hold, and so the last that it can.
#}
{% macro model_state(sql) %}
    {% set parents = jobmart.stored_parents(model) %}
    {% set query %}
        with parents as (
            select name, edition, watermark from build.model
            where name in ('{{ parents | map(attribute="name") | join("', '") }}')
            {% for seed in parents if seed.resource_type == 'seed' %}
                union all
                select '{{ seed.name }}', md5(string_agg(cast(seed as varchar), '' order by seed)), null
                from {{ seed.relation_name }} as seed
            {% endfor %}
        )
        select
            'parents ' || coalesce((select string_agg(edition, ' ' order by name) from parents), ''),
            coalesce((select min(watermark) from parents), (select max(change_id) from raw.change), 0),
            (select definition from build.model where name = '{{ model.name }}'),
            (select watermark from build.model where name = '{{ model.name }}')
    {% endset %}
    {% set editions, reachable, stored_definition, watermark = run_query(query).rows[0] %}
    {% set columns = [] %}
    {% for column in model.columns.values() %}
        {% do columns.append([column.name, column.data_type, column.description, column.constraints | length]) %}
    {% endfor %}
    {% set described = model.description ~ columns ~ model.config.meta | dictsort %}
    {% set definition = 'md5 ' ~ local_md5(jobmart.without_database(sql) ~ described ~ editions) %}
    {{ return({
        'definition': definition,
        'is_current': definition == stored_definition and load_cached_relation(this) is not none
            and not should_full_refresh(),
        'watermark': watermark | int,
        'reachable': reachable | int,
    }) }}
{% endmacro %}

{% macro drop_stored_model() %}
    {% set stored = load_cached_relation(this) %}
    {% if stored is not none %}
        drop {{ stored.type }} {{ stored }};
    {% endif %}
    delete from build.model where name = '{{ model.name }}';
{% endmacro %}

{% macro record_model(definition, edition, watermark, follows) %}
    insert into build.model values ('{{ model.name }}', '{{ definition }}', {{ edition }}, {{ watermark }}, '{{ follows }}');
{% endmacro %}

{% macro comment_on_model(kind) %}
    {% if config.persist_relation_docs() %}
        comment on {{ kind }} {{ this }} is {{ duckdb_escape_comment(model.description) }};
    {% endif %}
    {% for column in model.columns.values() if config.persist_column_docs() %}
        comment on column {{ this }}.{{ adapter.quote(column.name) }} is {{ duckdb_escape_comment(column.description) }};
    {% endfor %}
{% endmacro %}
