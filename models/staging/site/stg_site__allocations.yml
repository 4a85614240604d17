models:
  - name: stg_site__allocations
    description: The grants in force.
    config: {materialized: ephemeral}
    columns:
      - {name: line_number, data_tests: [unique]}
