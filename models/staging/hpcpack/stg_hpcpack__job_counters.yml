models:
  - name: stg_hpcpack__job_counters
    description: One row per exported reading of a job's counters, typed, with its times as instants.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
