{% materialization incremental_mart, adapter='duckdb' %}
    {% set state = jobmart.model_state(sql) %}
    {% set after = state.watermark if state.is_current else none %}
    {{ run_hooks(pre_hooks) }}

    {% if not state.is_current %}
        {% set has_contract = config.get('contract').enforced %}
        {% if has_contract %}
            {% do get_assert_columns_equivalent(sql) %}
        {% endif %}
        {% call statement('create') %}
            {{ jobmart.drop_stored_model() }}
            create table {{ this }}
            {{ get_table_columns_and_constraints() if has_contract else 'as select * from (' ~ sql ~ '\n) limit 0' }};
            {{ jobmart.comment_on_model('table') }}
            {{ jobmart.record_model(state.definition, "'uuid ' || uuid()", 0, model.config.meta.get('scheduler', 'all')) }}
        {% endcall %}
    {% endif %}

    {# DuckDB takes a slice for a hundredth of its size, and would hash its wide rows to look up a few others. #}
    {% set for_large_slices = {
        'disabled_optimizers': "'build_side_probe_side'",
        'preserve_insertion_order': 'false', 'write_buffer_row_group_count': '1',
    } %}
    {# DuckDB 2.0 would read all runs for a lateral join, however few days are asked for. Later ones may lack the option. #}
    {% set for_few_days = {'delim_join_as_cte': 'false'}
        if state.is_current and model.config.meta.get('joins_laterally')
        and run_query("select 1 where version() like 'v2.0.%'") else {} %}
    {% set slices = [] %}
    {% if state.watermark < state.last_change or not state.is_current %}
        {% set slicer = {
            'job': jobmart.job_slices, 'block': jobmart.block_slices,
            'day': jobmart.day_slices, 'month': jobmart.day_slices, none: jobmart.one_slice,
        } %}
        {% do slices.extend(slicer[model.config.meta.get('refresh_by')](sql, after)) %}
        {% for slice in slices %}
            {% set options = dict(for_large_slices if slice.is_large else {}, **for_few_days) %}
            {% call statement('slice') %}
                {% if state.is_current %}
                    {{ jobmart.log_changed_days(slice.rows, state.last_change) }}
                    delete from {{ this }} where {{ slice.rows }};
                {% endif %}
                set variable jobmart_jobs = {{ slice.jobs or 'null' }};
                {% for name, value in options.items() %}
                    set {{ name }} = {{ value }};
                {% endfor %}
                insert into {{ this }} by name ({{ slice.sql }}
                );
                {% for name in options %}
                    reset {{ name }};
                {% endfor %}
                reset variable jobmart_jobs;
                {% if state.is_current %}
                    {{ jobmart.log_changed_days(slice.rows, state.last_change) }}
                {% endif %}
            {% endcall %}
        {% endfor %}
    {% endif %}
    {% call statement('watermark') %}
        update build.model set watermark = {{ state.settled }}
        where name = '{{ model.name }}' and watermark < {{ state.settled }}
    {% endcall %}
    {% set done = 'built' if not state.is_current else 'updated' if slices
        else 'unchanged' if state.stale_parents else 'up to date' %}
    {% call noop_statement('main', done ~ (', but behind with ' ~ state.stale_parents if state.stale_parents else '')) %}
        {{ sql }}
    {% endcall %}

    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
