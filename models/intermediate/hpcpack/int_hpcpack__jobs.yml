models:
  - name: int_hpcpack__jobs
    description: One row per run of a job, merged from all routes, with the unit of its Runtime settled.
    columns:
      - name: job_run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
