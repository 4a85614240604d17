with runs as (
    select
        cluster,
        user_key,
        {% for name in ['core_seconds', 'gpu_seconds', 'cpu_seconds', 'wait_seconds', 'service_units'] %}
            fsum({{ name }}) as {{ name }},
        {% endfor %}
        count(distinct job_key) as jobs_submitted,
        count(distinct job_key) filter (where started_at is not null) as jobs_started,
        count(distinct job_key) as jobs_ended
    from {{ ref('fct_job_run') }}
    group by cluster, user_key
),

{% set measures = [
    'core_seconds', 'gpu_seconds', 'cpu_seconds', 'wait_seconds', 'service_units',
    'jobs_submitted', 'jobs_started', 'jobs_ended',
] %}
days as (
    select
        {% for name in measures %}
            fsum({{ name }}) as {{ name }},
        {% endfor %}
        cluster,
        user_key
    from {{ ref('fct_usage_daily') }}
    group by cluster, user_key
)

{% for name in measures %}
    select
        '{{ name }}' as measure,
        coalesce(runs.cluster, days.cluster) as cluster,
        coalesce(runs.user_key, days.user_key) as user_key,
        runs.{{ name }} as in_runs,
        days.{{ name }} as in_days
    from runs
    full join days on runs.cluster = days.cluster and runs.user_key = days.user_key
    where (in_runs is null) <> (in_days is null) or abs(in_runs - in_days) > 0.001 + 1e-12 * in_runs
    {{ 'union all' if not loop.last }}
{% endfor %}
