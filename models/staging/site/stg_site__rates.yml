models:
  - name: stg_site__rates
    description: The rows of the rates file that is in force.
    data_tests:
      - unique_together: {arguments: {columns: [line_number]}}
