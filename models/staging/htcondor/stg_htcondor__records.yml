models:
  - name: stg_htcondor__records
    description: One row per reading of a job's last ad, with sizes in bytes and placeholders as NULL.
    data_tests:
      - ended_jobs_are_runs:
          name: htcondor_ended_jobs_are_runs
          arguments: {scheduler: htcondor, job_id: job_number, is_ended: "routed_to_job_id is null"}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
