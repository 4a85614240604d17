models:
  - name: stg_lsf__records
    description: One row per JOB_FINISH record, with the later fields found and placeholders as NULL.
    data_tests:
      - ended_jobs_are_runs:
          name: lsf_ended_jobs_are_runs
          arguments: {scheduler: lsf, job_id: job_number, is_ended: "true"}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
