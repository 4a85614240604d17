models:
  - name: stg_site__weights
    description: The rows of the weights file in force.
    config: {materialized: ephemeral}
    columns:
      - {name: line_number, data_tests: [unique]}
