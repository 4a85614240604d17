models:
  - name: int_swf__capacity
    description: The header's MaxProcs, for the days of the jobs below it.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, valid_from]}}
