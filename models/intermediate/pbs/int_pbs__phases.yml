models:
  - name: int_pbs__phases
    description: >-
      One row per run that gave nodes back, with its time summed over the phases between the releases. Its E record
      names only the largest allocation.
    columns:
      - name: run_key
        description: Joins the run.
        data_tests: [unique, not_null]
