models:
  - name: stg_lsf__records
    description: One row per JOB_FINISH record, with the later fields found and placeholders as NULL.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
