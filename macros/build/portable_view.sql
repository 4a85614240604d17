{% materialization portable_view, adapter='duckdb' %}
    {% set state = jobmart.model_state(sql) %}
    {{ run_hooks(pre_hooks) }}
    {% if state.is_current %}
        {% call statement('main') %}
            update build.model set watermark = {{ state.settled }} where name = '{{ model.name }}'
        {% endcall %}
    {% else %}
        {% if config.get('contract').enforced %}
            {% do get_assert_columns_equivalent(sql) %}
        {% endif %}
        {% call statement('main') %}
            {{ jobmart.drop_stored_model() }}
            create view {{ this }} as
            {{ jobmart.without_database(sql) | replace(jobmart.is_changed_job(), jobmart.is_among_asked_jobs())
                | replace(jobmart.first_changed_day(), jobmart.asked_day(1, jobmart.first_changed_day()))
                | replace(jobmart.last_changed_day(), jobmart.asked_day(2, jobmart.last_changed_day())) }}
            ;
            {{ jobmart.comment_on_model('view') }}
            {% set edition = "'md5 " ~ local_md5(jobmart.without_database(sql)) ~ "'" %}
            {{ jobmart.record_model(state.definition, edition, state.settled, 'none') }}
        {% endcall %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}
