models:
  - name: stg_ledger__loads
    description: One row per load, with its input zone resolved.
    columns:
      - name: load_id
        description: Numbers the loads.
        data_tests: [unique, not_null]
