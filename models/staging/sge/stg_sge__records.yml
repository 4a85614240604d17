models:
  - name: stg_sge__records
    description: One row per Grid Engine record, with placeholders as NULL and times in epoch seconds.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
