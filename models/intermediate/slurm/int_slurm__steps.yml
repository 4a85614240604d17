models:
  - name: int_slurm__steps
    description: One row per step, merged from all its readings, with the attempt that it ran in.
    columns:
      - name: step_key
        description: Identifies the step.
        data_tests: [unique, not_null]
