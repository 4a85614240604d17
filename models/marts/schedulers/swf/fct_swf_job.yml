models:
  - name: fct_swf_job
    description: One row per line of a job in the Standard Workload Format. What the log gives as -1 is NULL.
    config:
      meta: {refresh_by: job, scheduler: swf}
    columns:
      - name: swf_job_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the line. The same after any rebuild or reload.
        data_tests: [unique, not_null]
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run. NULL for a line that only sums a job's parts, or repeats another edition's.
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The job's id as text, as in fct_job_run.
        constraints: [{type: not_null}]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
        constraints: [{type: not_null}]
      - name: submitted_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: UnixStartTime plus the submit time.
      - name: wait_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: From the submission, or from the end of the part before.
      - name: run_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Its wall time.
      - name: allocated_processors
        data_type: double
        config: {meta: {share: plain}}
        description: The processors that it held.
      - name: average_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: CPU time for each processor.
      - name: used_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory used for each processor.
      - name: requested_processors
        data_type: double
        config: {meta: {share: plain}}
        description: The processors that it asked for.
      - name: requested_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Its time limit.
      - name: requested_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory requested for each processor.
      - name: status
        data_type: bigint
        config: {meta: {share: plain}}
        description: 1 is completed, 0 failed and 5 cancelled. 2 is a part that goes on, and 3 or 4 the last part.
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: The user's number.
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The group's number.
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The queue's number, or else the partition's.
      - name: executable_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The program's number.
      - name: partition_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The partition's number.
      - name: preceding_job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The job that this one followed.
      - name: think_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: From that job's end to this one's submission.
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of its submission in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: '{{ doc("load_id") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("line_number") }}'
        constraints: [{type: not_null}]
