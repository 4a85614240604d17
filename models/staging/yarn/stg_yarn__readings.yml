models:
  - name: stg_yarn__readings
    description: One row per reading of an application, under one set of names for all routes.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
