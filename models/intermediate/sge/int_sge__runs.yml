models:
  - name: int_sge__runs
    description: Grid Engine attempts in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
