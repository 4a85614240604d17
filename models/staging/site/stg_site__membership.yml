models:
  - name: stg_site__membership
    description: The rows of the membership file that is in force.
    data_tests:
      - unique_together: {arguments: {columns: [line_number]}}
