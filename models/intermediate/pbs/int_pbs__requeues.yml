models:
  - name: int_pbs__requeues
    description: One row per attempt that an empty R record, or an A record, ended.
    columns:
      - name: attempt_key
        description: Identifies the attempt.
        data_tests: [unique, not_null]
