models:
  - name: int_sge__events
    description: One row per accounting record, whole, with its requests and the run that it belongs to.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
