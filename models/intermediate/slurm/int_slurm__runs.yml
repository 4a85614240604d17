models:
  - name: int_slurm__runs
    description: Ended Slurm records in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
