models:
  - name: int_hpcpack__runs
    description: Ended HPC Pack job runs in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
