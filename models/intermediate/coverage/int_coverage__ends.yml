models:
  - name: int_coverage__ends
    description: >-
      The runs that ended on each day, by how many days they had been in the system. With it, fct_coverage_daily need
      not read all runs for each load.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, date, days_in_system]}}
