models:
  - name: stg_ledger__rejects
    description: One row per rejected line.
    data_tests:
      - unique_together: {arguments: {columns: [load_id, line_number]}}
