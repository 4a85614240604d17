models:
  - name: int_sge__jobs
    description: One row per attempt under a job number that had a failure, with the job that it is an attempt of.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
