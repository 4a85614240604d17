{% macro hourly_levels() %}
    {% set known_if = {
        'running_jobs': 'true', 'cores': 'true', 'gpus': 'records_gpus', 'memory_gib': 'records_memory_requests',
        'queued_jobs': 'true', 'queued_cores': 'true', 'queued_gpus': 'records_gpus',
    } %}
    {% for name, condition in known_if.items() %}
        {% for kind in ['peak', 'mean'] %}
            if({{ condition }}, coalesce(busy.{{ kind }}_{{ name }}, 0), null) as {{ kind }}_{{ name }},
        {% endfor %}
    {% endfor %}
    busy.peak_running_jobs_at,
    busy.peak_cores_at,
    busy.peak_gpus_at
{% endmacro %}
