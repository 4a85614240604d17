models:
  - name: int_htcondor__jobs
    description: The latest and fullest ad of each job, with the hold that it was in.
    columns:
      - name: job_key
        description: Identifies the job.
        data_tests: [unique, not_null]
