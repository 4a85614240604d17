{# The one list to extend for a new scheduler. Each name needs `<name>_tables()` and `int_<name>__runs`. #}
{% macro schedulers() %}
    {{ return(['sge', 'pbs', 'hpcpack', 'yarn', 'slurm', 'lsf']) }}
{% endmacro %}

{# The documented facts about jobs, and the columns in which each names the dimensions' members. All have a `date`. #}
{% macro documented_facts() %}
    {{ return({
        'fct_sge_event': {'user': 'owner', 'group': '"group"', 'queue': 'qname', 'host': 'hostname'},
        'fct_pbs_event': {'user': '"user"', 'group': '"group"', 'queue': 'queue'},
        'fct_hpcpack_job': {'user': 'user_name', 'queue': 'template'},
        'fct_hpcpack_task': {},
        'fct_hpcpack_job_counters': {},
        'fct_yarn_application': {'user': 'user_name', 'queue': 'queue_name'},
        'fct_yarn_usage_report': {},
        'fct_slurm_job': {'user': 'user_name', 'group': 'group_name', 'queue': '"partition"'},
        'fct_slurm_step': {},
        'fct_lsf_job': {'user': 'user_name', 'queue': 'queue'},
    }) }}
{% endmacro %}

{#
    About how many records of the row's `scheduler` make a run. It only sizes the slices of a build.
    Where lines are long with thousands of hosts, each 250 bytes count as a run, so that a slice still fits in memory.
#}
{% macro records_per_run() -%}
    coalesce(
        (
            select 250 / (sum(whole_bytes) / sum(greatest(whole_lines, lines_read, 1))) as runs from raw.load as loads
            where loads.scheduler = change.scheduler having runs < 0.05 and sum(whole_bytes) > 0
        ),
        if(scheduler in ('pbs', 'slurm'), 3, 1)
    )
{%- endmacro %}

{# Whether the row's `scheduler` spends a job number on each task of an array. #}
{% macro numbers_each_task() -%}
    scheduler = 'slurm'
{%- endmacro %}
