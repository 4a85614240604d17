models:
  - name: stg_hpcpack__jobs
    description: One row per exported reading of a job, typed, with its times as instants.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
