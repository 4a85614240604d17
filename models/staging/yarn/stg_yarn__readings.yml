models:
  - name: stg_yarn__readings
    description: One row per reading of an application, under one set of names for all routes.
    data_tests:
      - ended_jobs_are_runs:
          name: yarn_ended_jobs_are_runs
          arguments: {scheduler: yarn, job_id: application_id, is_ended: is_ended}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
