with records as (
    select
        *,
        json_transform(properties, '{
            "row_time": "varchar",
            "name": "varchar", "version": "varchar",
            "total_task_count": "bigint", "configuring_task_count": "bigint", "submitted_task_count": "bigint",
            "validating_task_count": "bigint", "queued_task_count": "bigint", "dispatching_task_count": "bigint",
            "running_task_count": "bigint", "finishing_task_count": "bigint", "finished_task_count": "bigint",
            "failed_task_count": "bigint", "canceling_task_count": "bigint", "canceled_task_count": "bigint",
            "total_node_count": "bigint", "total_socket_count": "bigint", "total_core_count": "bigint",
            "idle_resource_count": "bigint", "offline_resource_count": "bigint", "busy_core_count": "bigint",
            "total_job_count": "bigint", "config_job_count": "bigint", "submitted_job_count": "bigint",
            "validating_job_count": "bigint", "external_validation_job_count": "bigint", "queued_job_count": "bigint",
            "running_job_count": "bigint", "finishing_job_count": "bigint", "finished_job_count": "bigint",
            "failed_job_count": "bigint", "canceling_job_count": "bigint", "canceled_job_count": "bigint",
            "ready_node_count": "bigint", "offline_node_count": "bigint", "draining_node_count": "bigint",
            "unreachable_node_count": "bigint", "scheduled_reserve_resource_count": "bigint",
            "unreachable_resource_count": "bigint"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'cluster'
)

select
    record_id,
    cluster,
    job_number,
    route,
    given.* replace (
        {{ hpcpack_instant('given.row_time') }} as row_time
    ),
    load_id,
    line_number
from records
