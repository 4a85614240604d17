{% test ended_jobs_are_runs(model, scheduler, job_id, is_ended) %}
    with ended as (
        select distinct
            cluster,
            cast({{ job_id }} as varchar) as job_id
        from {{ model }}
        where {{ is_ended }}
    )

    select ended.*
    from ended
    anti join {{ ref('fct_job_run') }} as runs
        on ended.cluster = runs.cluster and runs.scheduler = '{{ scheduler }}' and ended.job_id = runs.job_id
{% endtest %}
