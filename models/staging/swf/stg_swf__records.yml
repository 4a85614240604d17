models:
  - name: stg_swf__records
    description: One row per line of a job, with times in epoch seconds, memory in bytes and -1 as NULL.
    data_tests:
      - ended_jobs_are_runs:
          name: swf_ended_jobs_are_runs
          arguments: {scheduler: swf, job_id: job_number, is_ended: "true"}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
