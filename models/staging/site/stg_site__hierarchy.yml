models:
  - name: stg_site__hierarchy
    description: The rows of the hierarchy in force.
    config: {materialized: ephemeral}
    columns:
      - {name: line_number, data_tests: [unique]}
