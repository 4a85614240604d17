models:
  - name: int_slurm__attempts
    description: The records less pending ranges whose tasks have started, each with the job that it is an attempt of.
    columns:
      - name: record_key
        description: Identifies the record.
        data_tests: [unique, not_null]
