models:
  - name: stg_slurm__readings
    description: One row per exported reading of a job or step, typed, with its times in epoch seconds.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
