{% macro scheduler_registry() %}
    {{ return({
        'sge': {
            'facts': {'fct_sge_event': {'user': 'owner', 'group': '"group"', 'queue': 'qname', 'host': 'hostname'}},
            'memory_kind': "'virtual'",
            'is_meant_for_one_host': "regexp_matches(lower(core_request_form), 'smp|shm|openmp|thread|shared')"
                ~ " and not contains(lower(core_request_form), 'mpi')",
        },
        'pbs': {
            'facts': {'fct_pbs_event': {'user': '"user"', 'group': '"group"', 'queue': 'queue'}},
            'records_per_run': '3',
            'are_cores_per_node': "core_request_form <> 'ncpus'",
        },
        'hpcpack': {
            'facts': {
                'fct_hpcpack_job': {'user': 'user_name', 'queue': 'template'},
                'fct_hpcpack_task': {},
                'fct_hpcpack_job_counters': {},
            },
            'cluster_facts': {'fct_hpcpack_node_counters': {'host': 'host_name'}, 'fct_hpcpack_cluster_counters': {}},
        },
        'yarn': {
            'facts': {'fct_yarn_application': {'user': 'user_name', 'queue': 'queue_name'}, 'fct_yarn_usage_report': {}},
        },
        'slurm': {
            'facts': {
                'fct_slurm_job': {'user': 'user_name', 'group': 'group_name', 'queue': '"partition"'},
                'int_slurm__step_days': {},
            },
            'records_per_run': '3',
            'numbers_each_task': 'true',
            'are_cores_per_node': 'true',
        },
        'lsf': {
            'facts': {'fct_lsf_job': {'user': 'user_name', 'queue': 'queue'}},
        },
        'htcondor': {
            'facts': {'fct_htcondor_job': {'user': 'owner', 'group': 'acct_group'}},
            'are_cores_per_node': 'true',
        },
        'swf': {
            'facts': {'fct_swf_job': {'user': 'user_name', 'group': 'group_name', 'queue': 'queue_name'}},
            'capacity': 'int_swf__capacity',
        },
    }) }}
{% endmacro %}

{% macro schedulers() %}
    {{ return(scheduler_registry() | list) }}
{% endmacro %}

{% macro cluster_facts() %}
    {% set facts = {} %}
    {% for entry in scheduler_registry().values() %}
        {% do facts.update(entry.get('cluster_facts', {})) %}
    {% endfor %}
    {{ return(facts) }}
{% endmacro %}

{% macro scheduler_trait(name) -%}
    {%- set defaults = {
        'memory_kind': "'resident'", 'records_per_run': '1', 'numbers_each_task': 'false',
        'is_meant_for_one_host': 'false', 'are_cores_per_node': 'false',
    } -%}
    case scheduler
        {% for scheduler, entry in scheduler_registry().items() if name in entry -%}
            when '{{ scheduler }}' then {{ entry[name] }}
        {% endfor -%}
        else {{ defaults[name] }}
    end
{%- endmacro %}
