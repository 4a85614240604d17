models:
  - name: int_pbs__runs
    description: PBS attempts, and jobs deleted in the queue, in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
