models:
  - name: int_hpcpack__allocations
    description: One row per run that has allocation rows, with its hosts, peak cores and core time.
    columns:
      - name: job_run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
