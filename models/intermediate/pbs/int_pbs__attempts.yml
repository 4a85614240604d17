models:
  - name: int_pbs__attempts
    description: One row per run, with the record that describes it best and the evidence that it ended.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
