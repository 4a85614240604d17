with records as (
    select
        *,
        json_transform(properties, '{
            "row_time": "varchar",
            "total_task_count": "bigint", "configuring_task_count": "bigint", "submitted_task_count": "bigint",
            "validating_task_count": "bigint", "queued_task_count": "bigint", "dispatching_task_count": "bigint",
            "running_task_count": "bigint", "finishing_task_count": "bigint", "finished_task_count": "bigint",
            "failed_task_count": "bigint", "canceling_task_count": "bigint", "canceled_task_count": "bigint",
            "total_cpu_time": "bigint", "total_user_time": "bigint", "total_kernel_time": "bigint",
            "memory_used": "bigint"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'counters'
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
