with records as (
    select
        *,
        json_transform(properties, '{
            "create_time": "varchar", "submit_time": "varchar", "start_time": "varchar", "end_time": "varchar",
            "change_time": "varchar", "row_time": "varchar",
            "name": "varchar", "state": "varchar", "unit_type": "varchar", "error_message": "varchar",
            "error_params": "varchar", "allocated_nodes": "varchar", "allocated_sockets": "varchar",
            "allocated_cores": "varchar", "process_ids": "varchar", "timestamp": "varchar", "owner": "varchar",
            "run_as_user": "varchar", "project": "varchar", "template": "varchar", "pool": "varchar",
            "node_groups": "varchar", "service": "varchar", "license": "varchar", "canceled_by": "varchar",
            "job_type": "varchar", "priority": "varchar",
            "id": "bigint", "requeue_id": "bigint", "min_cores": "bigint", "max_cores": "bigint",
            "min_sockets": "bigint", "max_sockets": "bigint", "min_nodes": "bigint", "max_nodes": "bigint",
            "runtime_seconds": "bigint", "error_code": "bigint", "total_cpu_time": "bigint",
            "total_user_time": "bigint", "total_kernel_time": "bigint", "memory_used": "bigint",
            "total_node_count": "bigint", "total_socket_count": "bigint", "total_core_count": "bigint",
            "total_task_count": "bigint", "configuring_task_count": "bigint", "submitted_task_count": "bigint",
            "validating_task_count": "bigint", "queued_task_count": "bigint", "dispatching_task_count": "bigint",
            "running_task_count": "bigint", "finishing_task_count": "bigint", "finished_task_count": "bigint",
            "failed_task_count": "bigint", "canceling_task_count": "bigint", "canceled_task_count": "bigint",
            "history_runtime": "bigint", "wait_time": "bigint", "number_of_calls": "bigint", "call_duration": "bigint",
            "has_runtime": "boolean", "is_exclusive": "boolean", "run_until_canceled": "boolean",
            "preemptable": "boolean", "fail_on_task_failure": "boolean"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'job'
)

select
    record_id,
    cluster,
    job_number,
    route,
    given.* replace (
        {{ hpcpack_instant('given.create_time') }} as create_time,
        {{ hpcpack_instant('given.submit_time') }} as submit_time,
        {{ hpcpack_instant('given.start_time') }} as start_time,
        {{ hpcpack_instant('given.end_time') }} as end_time,
        {{ hpcpack_instant('given.change_time') }} as change_time,
        {{ hpcpack_instant('given.row_time') }} as row_time
    ),
    coalesce(greatest(given.submit_time, given.start_time, given.end_time) >= '2100', false) as is_past_calendar,
    not ends_with(given.start_time, 'Z') as has_local_times,
    input_timezone,
    contains(properties, '"is_runtime_unit_proven":true') as is_runtime_unit_proven,
    load_id,
    line_number
from records
