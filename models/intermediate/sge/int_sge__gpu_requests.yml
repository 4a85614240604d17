models:
  - name: int_sge__gpu_requests
    description: One row per cluster and category that asks for GPUs, under that cluster's settings.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, category]}}
