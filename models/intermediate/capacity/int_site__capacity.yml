models:
  - name: int_site__capacity
    description: Capacity rows, with clusters and queues spelt as in the logs. A cluster that the file lacks has the size that its log states.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, queue_name, valid_from]}}
