{% macro hpcpack_instant(text) -%}
    case
        when {{ text }} >= '2100' then null
        when ends_with({{ text }}, 'Z') then try_cast({{ text }} as timestamptz)
        else timezone(input_timezone, try_cast({{ text }} as timestamp))
    end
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
