{#
    A table that follows raw.change. dbt's own `incremental` cannot remove rows, notice new model code,
    or work in slices of bounded memory.

    A model is written for all history. Where it calls `is_changed_job()` or `first_changed_day()`, each slice's
    condition is put in, and the rows of that slice are replaced. A first build runs the same SQL, which is
    why the two agree. `meta.refresh_by` is `job`, `block`, `day`, `month`, or absent for a small table that is rebuilt whole.
    `meta.scheduler` names whose records can change the model, or is `none`, so that a load of others can skip it.
    Rows and watermark change in one transaction, so the next build finishes one that died.
#}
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

    {% set is_behind = state.watermark < state.reachable %}
    {% if is_behind or not state.is_current %}
        {% set slicer = {
            'job': jobmart.job_slices, 'block': jobmart.block_slices,
            'day': jobmart.day_slices, 'month': jobmart.day_slices, none: jobmart.one_slice,
        } %}
        {% for slice in slicer[model.config.meta.get('refresh_by')](sql, after, state.reachable) %}
            {% call statement('slice') %}
                {% if state.is_current %}
                    {{ jobmart.log_changed_days(slice.rows, state.reachable) }}
                    delete from {{ this }} where {{ slice.rows }};
                {% endif %}
                insert into {{ this }} by name ({{ slice.sql }}
                );
                {% if state.is_current %}
                    {{ jobmart.log_changed_days(slice.rows, state.reachable) }}
                {% endif %}
            {% endcall %}
        {% endfor %}
    {% endif %}
    {% call statement('watermark') %}
        update build.model set watermark = {{ state.reachable }}
        where name = '{{ model.name }}' and watermark < {{ state.reachable }}
    {% endcall %}
    {% call noop_statement('main', 'built' if not state.is_current else 'updated' if is_behind else 'up to date') %}
        {{ sql }}
    {% endcall %}

    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
