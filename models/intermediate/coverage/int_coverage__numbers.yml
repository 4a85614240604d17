models:
  - name: int_coverage__numbers
    description: The job numbers that were given out on each day and are in the logs, by which a lost log shows.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, date]}}
