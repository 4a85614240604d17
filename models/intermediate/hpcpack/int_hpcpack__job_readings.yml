models:
  - name: int_hpcpack__job_readings
    description: The readings of jobs, numbered by which of the jobs with that id they are about.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
