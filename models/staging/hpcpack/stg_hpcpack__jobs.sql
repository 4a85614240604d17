with records as (
    select
        *,
        json_transform(properties, '{
            {{ hpcpack_shared_properties() }},
            "owner": "varchar", "run_as_user": "varchar", "project": "varchar", "template": "varchar",
            "pool": "varchar", "node_groups": "varchar", "service": "varchar", "license": "varchar",
            "canceled_by": "varchar", "job_type": "varchar", "priority": "varchar", "total_task_count": "bigint",
            "configuring_task_count": "bigint", "submitted_task_count": "bigint", "validating_task_count": "bigint",
            "queued_task_count": "bigint", "dispatching_task_count": "bigint", "running_task_count": "bigint",
            "finishing_task_count": "bigint", "finished_task_count": "bigint", "failed_task_count": "bigint",
            "canceling_task_count": "bigint", "canceled_task_count": "bigint", "history_runtime": "bigint",
            "wait_time": "bigint", "number_of_calls": "bigint", "call_duration": "bigint",
            "run_until_canceled": "boolean", "preemptable": "boolean", "fail_on_task_failure": "boolean"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'job'
)

select
    record_id,
    cluster,
    job_number,
    route,
    given.* replace ({{ hpcpack_shared_times() }}),
    coalesce(greatest(given.submit_time, given.start_time, given.end_time) >= '2100', false) as is_past_calendar,
    not ends_with(given.start_time, 'Z') as has_local_times,
    input_timezone,
    contains(properties, '"is_runtime_unit_proven":true') as is_runtime_unit_proven,
    load_id,
    line_number
from records
