models:
  - name: int_pbs__histories
    description: >-
      The records of jobs that were deleted, aborted or requeued, in order, grouped by job and timed in UTC.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
