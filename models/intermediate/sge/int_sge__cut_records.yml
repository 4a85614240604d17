models:
  - name: int_sge__cut_records
    description: One row per record that is only the last piece of an attempt, with what the earlier pieces add.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
