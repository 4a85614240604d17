{# The one list to extend for a new scheduler. Each name needs `<name>_tables()` and `int_<name>__runs`. #}
{% macro schedulers() %}
    {{ return(['sge', 'pbs']) }}
{% endmacro %}

{# The documented facts that join the star, and the columns in which each names the dimensions' members. #}
{% macro documented_job_facts() %}
    {{ return({
        'fct_sge_event': {'user': 'owner', 'group': '"group"', 'queue': 'qname', 'host': 'hostname'},
        'fct_pbs_event': {'user': '"user"', 'group': '"group"', 'queue': 'queue'},
    }) }}
{% endmacro %}
