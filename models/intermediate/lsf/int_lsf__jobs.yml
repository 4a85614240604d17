models:
  - name: int_lsf__jobs
    description: One row per record, with its keys, hosts, exit code and GPUs.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
