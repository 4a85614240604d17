models:
  - name: int_sge__categories
    description: One row per distinct category in a cluster's block of jobs, with its hard requests as columns.
    config:
      materialized: incremental_mart
      meta: {refresh_by: block, scheduler: sge}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, block, category]}}
