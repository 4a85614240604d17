models:
  - name: int_utilization__days
    description: >-
      Usage beside capacity, for each day that has either. A cluster has one row for its whole, and one for each queue.
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, is_whole_cluster, queue_name]}}
