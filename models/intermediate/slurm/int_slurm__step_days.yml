models:
  - name: int_slurm__step_days
    description: >-
      The first and the last day of each record's steps. The dimensions take them from here, because fct_slurm_step
      would parse every step again.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, job_number, record_key, edge]}}
    columns:
      - name: cluster
        description: The steps' cluster.
        data_tests: [not_null]
