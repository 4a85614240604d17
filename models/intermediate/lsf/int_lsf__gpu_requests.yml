models:
  - name: int_lsf__gpu_requests
    description: One row per cluster and resource request that asks for GPUs. LSF logs no count of those it gave.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, request]}}
