models:
  - name: int_slurm__jobs
    description: One row per record, with its steps folded in.
    columns:
      - name: record_key
        description: Identifies the record.
        data_tests: [unique, not_null]
