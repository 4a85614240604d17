models:
  - name: fct_hpcpack_job_counters
    description: >-
      One row per reading of a job's 16 ISchedulerJobCounters members. They are states and running totals, so never
      sum them over readings.
    config:
      meta: {refresh_by: job, scheduler: hpcpack}
    columns:
      - name: reading_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the reading.
        data_tests: [unique, not_null]
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run, once the run that it was read in has ended.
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
      - name: row_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the row was read from the scheduler. NULL if the export does not say.
      - name: task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in all states.
      - name: configuring_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Configuring.
      - name: submitted_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Submitted.
      - name: validating_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Validating.
      - name: queued_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Queued.
      - name: dispatching_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Dispatching.
      - name: running_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Running.
      - name: finishing_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Finishing.
      - name: finished_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Finished.
      - name: failed_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Failed.
      - name: canceling_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Canceling.
      - name: canceled_task_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Tasks in the state Canceled.
      - name: total_cpu_time_ms
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPU time in milliseconds, user plus kernel.
      - name: total_kernel_time_ms
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPU time in kernel mode, in milliseconds.
      - name: total_user_time_ms
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPU time in user mode, in milliseconds.
      - name: total_memory_kb
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory in KB, although the interface documents bytes. It is not a peak.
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
        description: The day of row_time in the reporting zone.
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
