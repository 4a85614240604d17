seeds:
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
