models:
  - name: stg_pbs__records
    description: One row per PBS job record, with its id split, quotes removed, and seconds and bytes as numbers.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
