models:
  - name: int_site__capacity
    description: Capacity rows, with clusters and queues spelt as in the logs.
    data_tests:
      - unique_together: {arguments: {columns: [line_number]}}
