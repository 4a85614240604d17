models:
  - name: int_slurm__records
    description: One row per record in Slurm's own sense, a job id and a Submit, merged from all its readings.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, job_id, record_time]}}
