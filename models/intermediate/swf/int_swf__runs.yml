models:
  - name: int_swf__runs
    description: Jobs of the Standard Workload Format in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
