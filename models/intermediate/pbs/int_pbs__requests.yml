models:
  - name: int_pbs__requests
    description: One row per cluster and distinct Resource_List, with its values typed and totalled.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, resource_list]}}
