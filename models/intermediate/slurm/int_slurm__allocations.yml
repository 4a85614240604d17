models:
  - name: int_slurm__allocations
    description: One row per attempt, with the resources that it asked for and was given.
    columns:
      - name: record_key
        description: Identifies the attempt.
        data_tests: [unique, not_null]
