models:
  - name: stg_hpcpack__allocations
    description: One row per exported reading of one core's allocation to a job, typed, with its times as instants.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
