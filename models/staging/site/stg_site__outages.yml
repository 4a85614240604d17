models:
  - name: stg_site__outages
    description: The rows of the outages file that is in force.
    data_tests:
      - unique_together: {arguments: {columns: [line_number]}}
