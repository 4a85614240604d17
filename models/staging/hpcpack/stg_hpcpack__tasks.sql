with records as (
    select
        *,
        json_transform(properties, '{
            {{ hpcpack_shared_properties() }},
            "task_type": "varchar", "allocated_core_ids": "varchar", "command_line": "varchar",
            "job_task_id": "bigint", "instance_id": "bigint", "exit_code": "bigint"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'task'
)

select
    record_id,
    cluster,
    job_number,
    route,
    given.* replace ({{ hpcpack_shared_times() }}),
    not ends_with(given.start_time, 'Z') as has_local_times,
    load_id,
    line_number
from records
