models:
  - name: int_usage__undated
    description: >-
      The rows of fct_run_daily that have no date. They lie all through history, so finding them again for each load
      would read all runs.
    config:
      materialized: incremental_mart
      meta: {refresh_by: job}
    columns:
      - name: run_key
        description: As in fct_job_run.
        data_tests: [unique, not_null]
