models:
  - name: stg_hpcpack__records
    description: >-
      One row per exported row of any kind, with the zone of its local times. Its properties are still JSON, under the
      names in the loader's properties.py.
    config:
      materialized: ephemeral
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
