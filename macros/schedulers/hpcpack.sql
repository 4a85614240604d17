{% macro hpcpack_instant(text) -%}
    case
        when {{ text }} >= '2100' then null
        when ends_with({{ text }}, 'Z') then try_cast({{ text }} as timestamptz)
        else timezone(input_timezone, try_cast({{ text }} as timestamp))
    end
{%- endmacro %}

{% macro hpcpack_shared_properties() -%}
    "create_time": "varchar", "submit_time": "varchar", "start_time": "varchar", "end_time": "varchar",
    "change_time": "varchar", "row_time": "varchar", "name": "varchar", "state": "varchar", "unit_type": "varchar",
    "error_message": "varchar", "error_params": "varchar", "allocated_nodes": "varchar",
    "allocated_sockets": "varchar", "allocated_cores": "varchar", "process_ids": "varchar", "timestamp": "varchar",
    "id": "bigint", "requeue_id": "bigint", "min_cores": "bigint", "max_cores": "bigint", "min_sockets": "bigint",
    "max_sockets": "bigint", "min_nodes": "bigint", "max_nodes": "bigint", "runtime_seconds": "bigint",
    "error_code": "bigint", "total_cpu_time": "bigint", "total_user_time": "bigint", "total_kernel_time": "bigint",
    "memory_used": "bigint", "total_node_count": "bigint", "total_socket_count": "bigint",
    "total_core_count": "bigint", "has_runtime": "boolean", "is_exclusive": "boolean"
{%- endmacro %}

{% macro hpcpack_shared_times() -%}
    {%- for name in ['create_time', 'submit_time', 'start_time', 'end_time', 'change_time', 'row_time'] -%}
        {{ hpcpack_instant('given.' ~ name) }} as {{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro hpcpack_merged(leave_out) -%}
    {%- set so_far = '^total_|^allocated_|_count$|^memory_used$' -%}
    arg_min(columns(lambda name: name not in {{ leave_out }} and not regexp_matches(name, '{{ so_far }}')), place),
    arg_min(columns('{{ so_far }}'), place) filter (where is_ended = has_ended)
{%- endmacro %}

{% macro hpcpack_is_ended() -%}
    coalesce(state in ('Finished', 'Failed', 'Canceled'), false)
{%- endmacro %}

{% macro hpcpack_job_at(moment) -%}
    greatest(len(list_filter(job_ids.first_times, lambda first: first <= {{ moment }} + interval 2 day)), 1)
{%- endmacro %}

{% macro hpcpack_nearest_run(moment) -%}
    greatest(
        epoch(coalesce(jobs.start_time, jobs.submit_time)) - epoch({{ moment }}),
        epoch({{ moment }}) - epoch(jobs.end_time),
        0
    ) asc,
    jobs.submit_time desc nulls last,
    jobs.requeue_id desc
{%- endmacro %}
