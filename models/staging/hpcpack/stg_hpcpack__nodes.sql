with records as (
    select
        *,
        json_transform(properties, '{
            "row_time": "varchar",
            "name": "varchar", "state": "varchar", "node_state": "varchar", "health": "varchar", "job_type": "varchar",
            "groups": "varchar", "template": "varchar", "version": "varchar",
            "id": "bigint", "memory_mb": "bigint", "total_core_count": "bigint", "total_socket_count": "bigint",
            "idle_resource_count": "bigint", "offline_resource_count": "bigint", "busy_core_count": "bigint",
            "job_scheduled_resource_count": "bigint", "ready_for_task_resource_count": "bigint",
            "task_scheduled_resource_count": "bigint", "job_task_scheduled_resource_count": "bigint",
            "task_dispatched_resource_count": "bigint", "task_running_resource_count": "bigint",
            "close_task_resource_count": "bigint", "close_task_dispatched_resource_count": "bigint",
            "task_closed_resource_count": "bigint", "close_job_resource_count": "bigint"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'node'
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
