with records as (
    select
        *,
        json_transform(properties, '{
            "start_time": "varchar", "end_time": "varchar",
            "node_name": "varchar",
            "requeue_id": "bigint", "unique_core_id": "bigint", "allocation_history_id": "bigint"
        }') as given
    from {{ ref('stg_hpcpack__records') }}
    where kind = 'allocation'
)

select
    record_id,
    cluster,
    job_number,
    route,
    given.* replace (
        {{ hpcpack_instant('given.start_time') }} as start_time,
        {{ hpcpack_instant('given.end_time') }} as end_time
    ),
    load_id,
    line_number
from records
