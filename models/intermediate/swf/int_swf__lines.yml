models:
  - name: int_swf__lines
    description: Each line of a job, and whether it counts as a run.
    columns:
      - name: record_id
        description: Identifies the record.
        data_tests: [unique, not_null]
