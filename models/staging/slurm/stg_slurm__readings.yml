models:
  - name: stg_slurm__readings
    description: One row per exported reading of a job or step, typed, with its times in epoch seconds.
    data_tests:
      - ended_jobs_are_runs:
          name: slurm_ended_jobs_are_runs
          arguments: {scheduler: slurm, job_id: "split_part(job_id, '_', 1)", is_ended: is_ended and step_id is null}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]
