models:
  - name: stg_ledger__clusters
    description: One row per cluster and scheduler that has had records.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, scheduler]}}
