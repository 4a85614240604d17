models:
  - name: int_pbs__events
    description: One row per job record, with its request and its allocation.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
