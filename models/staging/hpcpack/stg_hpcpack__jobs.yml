models:
  - name: stg_hpcpack__jobs
    description: One row per exported reading of a job, typed, with its times as instants.
    data_tests:
      - ended_jobs_are_runs:
          name: hpcpack_ended_jobs_are_runs
          arguments: {scheduler: hpcpack, job_id: job_number, is_ended: "state in ('Finished', 'Failed', 'Canceled')"}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
