seeds:
  - name: sge_failure_codes
    description: What each non-zero `failed` code of Grid Engine means, and the outcome that it gives by default.
    config:
      column_types: {failed: integer}
    columns:
      - {name: failed, description: The code., data_tests: [unique, not_null]}
      - {name: is_retried, description: Whether the job stays in the system and may run again.}
  - name: pbs_exit_codes
    description: The negative exit statuses, which come from the scheduler and differ between TORQUE and Pro.
    config:
      column_types: {exit_status: integer}
    data_tests:
      - unique_together: {arguments: {columns: [dialect, exit_status]}}
  - name: size_buckets
    description: Job sizes in cores, with Open XDMoD's bounds. A bucket runs up to the next one's `lowest`.
    config: &bucket_config
      column_types: {label: varchar, lowest: integer}
    columns: &bucket_columns
      - {name: label, description: The name shown., data_tests: [unique]}
      - {name: lowest, description: The least value in the bucket., data_tests: [unique]}
  - name: gpu_buckets
    description: GPU counts, with Open XDMoD's bounds.
    config: *bucket_config
    columns: *bucket_columns
  - name: wall_time_buckets
    description: Run times in seconds. The bounds are Open XDMoD's, with its last bucket split in three.
    config: *bucket_config
    columns: *bucket_columns
  - name: wait_buckets
    description: Waits in seconds. The bounds are Open XDMoD's, with its last bucket split in three.
    config: *bucket_config
    columns: *bucket_columns
  - name: hpcpack_members
    description: >-
      Every documented member of StorePropertyIds and ISchedulerJobCounters, with each column that holds it,
      or the reason why it has no value.
    data_tests:
      - unique_together: {arguments: {columns: [interface, member, table_name]}}
  - name: slurm_states
    description: The outcome of each state in which a Slurm job can end.
    columns:
      - {name: state, description: The state's name., data_tests: [unique, not_null]}
  - name: lsf_exit_reasons
    description: What each exitInfo of LSF means, and the outcome that it gives.
    config:
      column_types: {exit_info: integer}
    columns:
      - {name: exit_info, description: The code., data_tests: [unique, not_null]}
