models:
  - name: int_lsf__runs
    description: LSF records in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
