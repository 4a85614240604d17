{% macro daily_totals(runs, name) %}
    {% set declared = graph.semantic_models['semantic_model.jobmart.' ~ name] if execute else {} %}
    {% set dimensions = declared.dimensions or [] %}
    {% set day = dimensions | selectattr('name', 'eq', 'booked_on') | map(attribute='expr') | first | default('end_date') %}
    select
        {{ day }} as date,
        cluster, user_name, group_name, queue_name, account, qos
        {% for measure in declared.measures or [] %}
            {% set value = '(' ~ (measure.expr or measure.name) ~ ')' %}
            {# Decimals add up the same in any order. Only damage gives a value that they cannot hold. #}
            {% set total = 'sum(cast(' ~ measured(value, '1e20') ~ ' as decimal(38, 9)))' %}
            {% set count = 'cast(count(' ~ value ~ ') as integer)' %}
            {% if measure.agg == 'sum' %}
                , cast_to_type({{ total }}, any_value({{ value }})) as {{ measure.name }}
            {% elif measure.agg == 'sum_boolean' %}
                , cast(count(case when {{ value }} then 1 end) as integer) as {{ measure.name }}
            {% elif measure.agg == 'count' %}
                , {{ count }} as {{ measure.name }}
            {% elif measure.agg == 'average' %}
                , cast({{ total }} as double) as {{ measure.name }}_sum, {{ count }} as {{ measure.name }}_count
            {% elif measure.agg in ('min', 'max') %}
                , {{ measure.agg }}({{ value }}) as {{ measure.name }}
            {% elif measure.agg == 'count_distinct' %}
                , {{ value }} as {{ measure.name }}
            {% endif %}
        {% endfor %}
    from {{ runs }}
    where ({{ day }} between {{ first_changed_day() }} and {{ last_changed_day() }} or {{ day }} is null)
        {% for filter in dimensions if filter.config.meta.get('is_filter') %}
            and ({{ filter.expr or filter.name }})
        {% endfor %}
    group by all
    order by date
{% endmacro %}
