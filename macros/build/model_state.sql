{# What both materializations know and record about a model. #}

{% macro without_database(sql) %}
    {{ return(sql | replace('"' ~ this.database ~ '"."', '"')) }}
{% endmacro %}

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

{% macro model_state(sql) %}
    {% set parents = jobmart.stored_parents(model) %}
    {% set is_parent = "name in ('" ~ parents | map(attribute='name') | join("', '") ~ "')" %}
    {% set query %}
        with parents as (
            select name, edition, watermark from build.model where {{ is_parent }}
            {% for seed in parents if seed.resource_type == 'seed' %}
                union all
                select '{{ seed.name }}', md5(string_agg(cast(seed as varchar), '' order by seed)), null
                from {{ seed.relation_name }} as seed
            {% endfor %}
        )
        select
            'parents ' || coalesce((select string_agg(edition, ' ' order by name) from parents), ''),
            (select min(watermark) from parents),
            coalesce((select max(change_id) from raw.change), 0),
            (select definition from build.model where name = '{{ model.name }}'),
            (select watermark from build.model where name = '{{ model.name }}')
    {% endset %}
    {% set editions, oldest, last_change, stored_definition, watermark = run_query(query).rows[0] %}
    {# A view follows no scheduler, so only a setting or a site file, which is part of its SQL, can outdate it. #}
    {% set missed %}
        select coalesce(min(change_id) - 1, {{ last_change }}), string_agg(distinct name, ', ' order by name)
        from build.model
        inner join (select distinct change_id, scheduler from raw.change where change_id > {{ oldest }})
            on change_id > watermark and (scheduler is null or follows in (scheduler, 'all'))
        where {{ is_parent }}
    {% endset %}
    {% set settled, stale_parents = run_query(missed).rows[0] if oldest is not none and oldest < last_change
        else (last_change, none) %}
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
        'last_change': last_change | int,
        'settled': settled | int,
        'stale_parents': stale_parents,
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
