models:
  - name: dim_bucket
    description: One row per bucket of job size, GPUs, wall time or wait, for sorting the labels in fct_job_run.
    config:
      meta: {scheduler: none}
    data_tests:
      - unique_together: {arguments: {columns: [bucket_set, label]}}
    columns:
      - name: bucket_set
        data_type: varchar
        config: {meta: {share: plain}}
        description: One of size, gpu, wall_time and wait.
        constraints: [{type: not_null}]
      - name: label
        data_type: varchar
        config: {meta: {share: plain}}
        description: The label that fct_job_run carries.
        constraints: [{type: not_null}]
      - name: sort_order
        data_type: integer
        config: {meta: {share: plain}}
        description: The bucket's place in its set, from 1.
      - name: lowest
        data_type: integer
        config: {meta: {share: plain}}
        description: The least value in the bucket, in cores, GPUs or seconds.
      - name: below
        data_type: integer
        config: {meta: {share: plain}}
        description: The least value of the next bucket. NULL for the last.
