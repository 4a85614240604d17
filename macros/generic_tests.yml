macros:
  - name: test_ended_jobs_are_runs
    description: Fails for each job that a scheduler's staged records show as ended, and that has no run.
    arguments:
      - {name: model, description: A staging model with a `cluster`.}
      - {name: scheduler, description: The scheduler's name.}
      - {name: job_id, description: A SQL expression for the job's id in fct_job_run.}
      - {name: is_ended, description: A condition on the records of jobs that have ended.}
  - name: test_unique_together
    description: Fails for each combination of values that more than one row has.
    arguments:
      - {name: model, description: The model.}
      - {name: columns, description: The names of the columns.}
