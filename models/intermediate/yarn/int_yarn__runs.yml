models:
  - name: int_yarn__runs
    description: Ended YARN applications in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
