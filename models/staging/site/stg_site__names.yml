models:
  - name: stg_site__names
    description: The names in force for logins and PIs.
    config: {materialized: ephemeral}
    columns:
      - {name: line_number, data_tests: [unique]}
