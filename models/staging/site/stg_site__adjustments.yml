models:
  - name: stg_site__adjustments
    description: The refunds and sums of money in force.
    config: {materialized: ephemeral}
    columns:
      - {name: line_number, data_tests: [unique]}
