models:
  - name: int_sge__sub_tasks
    description: One row per parallel sub-task whose job has a record, with the attempt that it ran in.
    config:
      materialized: incremental_mart
      meta: {refresh_by: job, scheduler: sge}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
