models:
  - name: stg_site__capacity
    description: The rows of the capacity file that is in force.
    data_tests:
      - unique_together: {arguments: {columns: [line_number]}}
