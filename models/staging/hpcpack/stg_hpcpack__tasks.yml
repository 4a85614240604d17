models:
  - name: stg_hpcpack__tasks
    description: One row per exported reading of a task, typed, with its times as instants.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
