with records as (
    select
        *,
        json_transform(properties, '{
            "create_time": "varchar", "submit_time": "varchar", "start_time": "varchar", "end_time": "varchar",
            "change_time": "varchar", "row_time": "varchar",
            "name": "varchar", "state": "varchar", "unit_type": "varchar", "error_message": "varchar",
            "error_params": "varchar", "allocated_nodes": "varchar", "allocated_sockets": "varchar",
            "allocated_cores": "varchar", "process_ids": "varchar", "timestamp": "varchar", "task_type": "varchar",
            "allocated_core_ids": "varchar", "command_line": "varchar",
            "id": "bigint", "requeue_id": "bigint", "min_cores": "bigint", "max_cores": "bigint",
            "min_sockets": "bigint", "max_sockets": "bigint", "min_nodes": "bigint", "max_nodes": "bigint",
            "runtime_seconds": "bigint", "error_code": "bigint", "total_cpu_time": "bigint",
            "total_user_time": "bigint", "total_kernel_time": "bigint", "memory_used": "bigint",
            "total_node_count": "bigint", "total_socket_count": "bigint", "total_core_count": "bigint",
            "job_task_id": "bigint", "instance_id": "bigint", "exit_code": "bigint",
            "has_runtime": "boolean", "is_exclusive": "boolean"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'task'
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
    not ends_with(given.start_time, 'Z') as has_local_times,
    load_id,
    line_number
from records
