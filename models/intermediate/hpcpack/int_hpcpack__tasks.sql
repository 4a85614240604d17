with readings as (
    select
        * replace (coalesce(requeue_id, 0) as requeue_id, coalesce(instance_id, 0) as instance_id),
        {{ hpcpack_is_ended() }} as is_ended
    from {{ ref('stg_hpcpack__tasks') }}
    where {{ is_changed_job() }}
),

job_ids as (select * from {{ ref('int_hpcpack__job_ids') }}),

placed as (
    select
        readings.*,
        {{ hpcpack_job_at('coalesce(readings.submit_time, readings.create_time, readings.start_time)') }} as use_of_id
    from readings
    left join job_ids on readings.cluster = job_ids.cluster and readings.job_number = job_ids.job_number
),

{% set same_run = 'cluster, job_number, use_of_id, job_task_id, instance_id, requeue_id' %}
ranked as (
    select
        *,
        row_number() over (
            partition by {{ same_run }}
            order by
                is_ended desc,
                coalesce(has_local_times, false) asc,
                greatest(change_time, end_time, row_time) desc nulls last,
                record_id asc
        ) as place,
        bool_or(is_ended) over (partition by {{ same_run }}) as has_ended
    from placed
)

select
    {{ same_run }},
    {{ hpcpack_merged(same_run.split(', ')) }},
    {{ stable_key(["'hpcpack task'"] + same_run.split(', ')) }} as task_key
from ranked
group by {{ same_run }}
