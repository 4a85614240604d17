{# The stored properties of each kind of row, with their types. The loader's properties.py has the same names. #}
{% macro hpcpack_properties(kind) %}
    {% set task_counts = [
        'total_task_count', 'configuring_task_count', 'submitted_task_count', 'validating_task_count',
        'queued_task_count', 'dispatching_task_count', 'running_task_count', 'finishing_task_count',
        'finished_task_count', 'failed_task_count', 'canceling_task_count', 'canceled_task_count',
    ] %}
    {% set usage = ['total_cpu_time', 'total_user_time', 'total_kernel_time', 'memory_used'] %}
    {% set capacity = ['total_node_count', 'total_socket_count', 'total_core_count'] %}
    {% set core_states = ['idle_resource_count', 'offline_resource_count', 'busy_core_count'] %}
    {% set times = ['create_time', 'submit_time', 'start_time', 'end_time', 'change_time', 'row_time'] %}
    {% set texts = [
        'name', 'state', 'unit_type', 'error_message', 'error_params', 'allocated_nodes', 'allocated_sockets',
        'allocated_cores', 'process_ids', 'timestamp',
    ] %}
    {% set numbers = [
        'id', 'requeue_id', 'min_cores', 'max_cores', 'min_sockets', 'max_sockets', 'min_nodes', 'max_nodes',
        'runtime_seconds', 'error_code',
    ] + usage + capacity %}
    {{ return({
        'job': {
            'time': times,
            'varchar': texts + [
                'owner', 'run_as_user', 'project', 'template', 'pool', 'node_groups', 'service', 'license',
                'canceled_by', 'job_type', 'priority',
            ],
            'bigint': numbers + task_counts + ['history_runtime', 'wait_time', 'number_of_calls', 'call_duration'],
            'boolean': ['has_runtime', 'is_exclusive', 'run_until_canceled', 'preemptable', 'fail_on_task_failure'],
        },
        'task': {
            'time': times,
            'varchar': texts + ['task_type', 'allocated_core_ids', 'command_line'],
            'bigint': numbers + ['job_task_id', 'instance_id', 'exit_code'],
            'boolean': ['has_runtime', 'is_exclusive'],
        },
        'allocation': {
            'time': ['start_time', 'end_time'],
            'varchar': ['node_name'],
            'bigint': ['requeue_id', 'unique_core_id', 'allocation_history_id'],
        },
        'counters': {'time': ['row_time'], 'bigint': task_counts + usage},
        'node': {
            'time': ['row_time'],
            'varchar': ['name', 'state', 'node_state', 'health', 'job_type', 'groups', 'template', 'version'],
            'bigint': ['id', 'memory_mb', 'total_core_count', 'total_socket_count'] + core_states + [
                'job_scheduled_resource_count', 'ready_for_task_resource_count', 'task_scheduled_resource_count',
                'job_task_scheduled_resource_count', 'task_dispatched_resource_count', 'task_running_resource_count',
                'close_task_resource_count', 'close_task_dispatched_resource_count', 'task_closed_resource_count',
                'close_job_resource_count',
            ],
        },
        'cluster': {
            'time': ['row_time'],
            'varchar': ['name', 'version'],
            'bigint': task_counts + capacity + core_states + [
                'total_job_count', 'config_job_count', 'submitted_job_count', 'validating_job_count',
                'external_validation_job_count', 'queued_job_count', 'running_job_count', 'finishing_job_count',
                'finished_job_count', 'failed_job_count', 'canceling_job_count', 'canceled_job_count',
                'ready_node_count', 'offline_node_count', 'draining_node_count', 'unreachable_node_count',
                'scheduled_reserve_resource_count', 'unreachable_resource_count',
            ],
        },
    }[kind]) }}
{% endmacro %}

{% macro hpcpack_names(kind) %}
    {{ return(hpcpack_properties(kind).values() | sum(start=[])) }}
{% endmacro %}

{# The rows of one kind, with each property as a typed column. #}
{% macro hpcpack_staged(kind) %}
{% set types = hpcpack_properties(kind) %}
with source as (
    select
        records.*,
        coalesce(loads.input_timezone, {{ reporting_zone() }}) as input_timezone,
        json_transform(records.properties, '{
            {%- for type, names in types.items() %}{% for name in names -%}
                "{{ name }}": "{{ 'varchar' if type == 'time' else type }}"{{ ', ' if not loop.last }}
            {%- endfor %}{{ ', ' if not loop.last }}{% endfor -%}
        }') as given
    from {{ source('raw', 'hpcpack_record') }} as records
    inner join {{ source('raw', 'load') }} as loads on records.load_id = loads.load_id
    where records.kind = '{{ kind }}'
)

select
    record_id,
    cluster,
    job_number,
    route,
    {% for type, names in types.items() %}
    {% for name in names %}
    {% if type == 'time' %}
    {{ hpcpack_instant('given.' ~ name) }} as {{ name }},
    {% else %}
    given.{{ name }},
    {% endif %}
    {% endfor %}
    {% endfor %}
    {% if 'end_time' in types.time %}
    coalesce(
        greatest({{ 'given.submit_time, ' if 'submit_time' in types.time }}given.start_time, given.end_time) >= '2100', false
    ) as is_past_calendar,
    not ends_with(given.start_time, 'Z') as has_local_times,
    input_timezone,
    contains(properties, '"is_runtime_unit_proven":true') as is_runtime_unit_proven,
    {% endif %}
    load_id,
    line_number
from source
{% endmacro %}

{% macro hpcpack_instant(text) -%}
    case
        when {{ text }} >= '2100' then null
        when ends_with({{ text }}, 'Z') then try_cast({{ text }} as timestamptz)
        else timezone(input_timezone, try_cast({{ text }} as timestamp))
    end
{%- endmacro %}

{#
    The readings of one run, merged: each property comes from the best reading that has it. `ranked` needs `place`,
    `is_ended` and `has_ended`. What a running job showed so far never stands in for its final figures.
#}
{% macro hpcpack_merged(kind, leave_out) -%}
    {% for name in hpcpack_names(kind) + ['route', 'load_id', 'line_number'] if name not in leave_out %}
        arg_min({{ name }}, place)
        {%- if name.startswith(('total_', 'allocated_')) or name.endswith('_count') or name == 'memory_used' %}
            filter (where is_ended = has_ended)
        {%- endif %} as {{ name }},
    {% endfor %}
{%- endmacro %}

{% macro hpcpack_is_ended() -%}
    coalesce(state in ('Finished', 'Failed', 'Canceled'), false)
{%- endmacro %}

{# Of the jobs that have had this id, the one that a row from this moment is about. #}
{% macro hpcpack_job_at(moment) -%}
    greatest(len(list_filter(job_ids.first_times, lambda first: first <= {{ moment }} + interval 2 day)), 1)
{%- endmacro %}

{# Adds to each row the keys of the job's run that was under way at `moment`, or else of the nearest one. #}
{% macro hpcpack_with_run(rows, row_key, moment) %}
    select
        own.*,
        jobs.run_key,
        {% for kind in ['user', 'group', 'queue'] %}
            coalesce(jobs.{{ kind }}_key, {{ unknown_member_key() }}) as {{ kind }}_key{{ ',' if not loop.last }}
        {% endfor %}
    from {{ rows }} as own
    left join {{ ref('fct_hpcpack_job') }} as jobs on own.cluster = jobs.cluster and own.job_number = jobs.job_number
    qualify row_number() over (
        partition by own.{{ row_key }}
        order by
            greatest(
                epoch(coalesce(jobs.start_time, jobs.submit_time)) - epoch({{ moment }}),
                epoch({{ moment }}) - epoch(jobs.end_time),
                0
            ) asc,
            jobs.submit_time desc nulls last,
            jobs.requeue_id desc
    ) = 1
{% endmacro %}
