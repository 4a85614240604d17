with readings as (
    select
        *,
        -- A reply has no time of its own, but a running application's elapsed time gives the moment.
        {{ epoch_to_instant('if(is_ended, finished_ms, started_ms + elapsed_ms) / 1e3') }} as row_time
    from {{ ref('stg_yarn__readings') }}
    where {{ is_changed_job() }}
),

applications as (
    select * from {{ ref('fct_yarn_application') }}
    where {{ is_changed_job() }}
)

select
    readings.record_id as usage_report_id,
    applications.application_key,
    applications.run_key,
    readings.cluster,
    readings.application_id,
    readings.job_number,
    readings.row_time,
    readings.state,
    readings.route,
    row_number() over (
        partition by applications.application_key
        order by
            readings.is_ended desc,
            readings.vcore_seconds is not distinct from applications.vcore_seconds desc,
            readings.row_time desc nulls last,
            readings.route = applications.route desc,
            readings.record_id asc
    ) = 1 as is_latest,
    readings.memory_seconds,
    readings.vcore_seconds,
    readings.preempted_memory_seconds,
    readings.preempted_vcore_seconds,
    cast(to_json(readings.resources) as varchar) as resource_seconds_map,
    cast(to_json(readings.preempted_resources) as varchar) as preempted_resource_seconds_map,
    readings.queue_usage_percentage,
    readings.cluster_usage_percentage,
    readings.running_containers as num_used_containers,
    cast(null as bigint) as num_reserved_containers,
    {% for unit in ['mb', 'vcores'] %}
        readings.allocated_{{ unit }} as used_resources_{{ unit }},
        readings.reserved_{{ unit }} as reserved_resources_{{ unit }},
        try(readings.allocated_{{ unit }} + readings.reserved_{{ unit }}) as needed_resources_{{ unit }},
    {% endfor %}
    applications.user_key,
    applications.group_key,
    applications.queue_key,
    {{ local_date('readings.row_time', reporting_zone()) }} as date,
    readings.load_id,
    readings.line_number
from readings
inner join applications
    on readings.cluster = applications.cluster and readings.application_id = applications.application_id
