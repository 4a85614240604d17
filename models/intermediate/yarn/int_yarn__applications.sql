with readings as (
    select * from {{ ref('stg_yarn__readings') }}
    where {{ is_changed_job() }}
),

-- An ended reading beats a running one, and one with times beats one whose reader could not see them.
-- A restart logs summaries again, perhaps without their usage, so the first one logged counts.
ranked as (
    select
        *,
        row_number() over (
            partition by cluster, application_id
            order by
                is_ended desc,
                started_ms is not null desc,
                if(is_ended, 0, elapsed_ms) desc nulls last,
                coalesce(vcore_seconds > 0, false) desc,
                list_position(['rest', 'summary', 'history', 'status'], route) * is_ended::integer asc,
                logged asc,
                vcore_seconds desc nulls last,
                record_id asc
        ) as place,
        bool_or(is_ended) over (partition by cluster, application_id) as has_ended
    from readings
)

-- What the best reading lacks comes from the next, but totals so far never stand in for final ones.
select
    {{ yarn_run_key() }} as application_key,
    cluster,
    job_number,
    application_id,
    has_ended,
    {% for name in [
        'route', 'user_name', 'application_name', 'queue', 'application_type', 'application_tags', 'priority',
        'node_label', 'am_host', 'tracking_url', 'started_ms', 'load_id', 'line_number',
    ] %}
        arg_min({{ name }}, place) as {{ name }},
    {% endfor %}
    coalesce(arg_min(launch_ms, place) filter (where launch_ms > 0), min(launch_ms)) as launch_ms,
    {% for name in [
        'state', 'final_status', 'diagnostics', 'progress', 'finished_ms', 'memory_seconds', 'vcore_seconds',
        'preempted_memory_seconds', 'preempted_vcore_seconds', 'preempted_mb', 'preempted_vcores',
        'am_containers_preempted', 'other_containers_preempted', 'total_allocated_containers',
    ] %}
        arg_min({{ name }}, place) filter (where is_ended = has_ended) as {{ name }},
    {% endfor %}
    {% for name in ['resources', 'preempted_resources'] %}
        arg_min({{ name }}, place + if({{ yarn_is_whole(name) }}, 0, 1e9)) filter (where is_ended = has_ended)
            as {{ name }},
    {% endfor %}
    -- Since 3.4 a queue is given by its full path. Before, `root.default` could be just `default`.
    regexp_replace(arg_min(queue, place), '^root\.', '') as queue_name
from ranked
group by cluster, job_number, application_id, has_ended
