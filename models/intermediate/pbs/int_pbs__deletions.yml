models:
  - name: int_pbs__deletions
    description: One row per job that was deleted or aborted, saying whether it was in the queue at the time.
    columns:
      - name: deletion_record_id
        description: The first D or A record.
        data_tests: [unique, not_null]
