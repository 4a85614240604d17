models:
  - name: fct_run_measure
    description: >-
      fct_job_run with its measures of waiting, efficiency and failure. To total a ratio, divide sums; a mean of
      ratios gives a second's job the weight of a week's.
    config:
      materialized: portable_view
      meta: {share_as_view: true, refresh_by: job}
    data_tests:
      - unique_together: {arguments: {columns: [run_key]}}
    columns:
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - {name: scheduler, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: project, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: outcome, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_type, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: nodes, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: size_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wall_time_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wait_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: failed_start_host, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: sole_host_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: job_key, data_type: bigint, description: As in fct_job_run., config: {meta: {share: key}}}
      - {name: job_id, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: array_index, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: attempt, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: queued_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: started_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: ended_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: submit_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: start_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: end_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - {name: cores, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpus, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: max_memory_bytes, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: max_virtual_memory_bytes, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_cores, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_gpus, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_memory_bytes, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_wall_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - {name: line_number, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: core_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: cpu_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wall_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wait_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: submission_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Shared by the tasks of an array.
      - name: node_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Nodes times wall time.
      - name: memory_gib_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Requested memory times wall time.
      - name: guessed_gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of gpu_seconds whose count of GPUs is a guess, and which has no price. NULL if none is.
      - {name: service_units, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: jobs_submitted
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on a job's first attempt, else 0."
      - name: jobs_started
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on its first attempt that started, else 0."
      - name: jobs_ended
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on its last attempt, else 0."
      - name: eligible_wait_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          The part of the wait after holds and dependencies let the job run. NULL where that is not recorded.
      - name: expansion_factor
        data_type: double
        config: {meta: {share: plain}}
        description: Wait plus wall time, over wall time. NULL if it ran for no time.
      - name: bounded_slowdown
        data_type: double
        config: {meta: {share: plain}}
        description: The same over at least slowdown_floor_seconds, and at least 1.
      - name: cpu_efficiency
        data_type: double
        config: {meta: {share: plain}}
        description: CPU time consumed over core time allocated. It is not capped at 1.
      - name: wasted_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Core time less CPU time, and at least 0.
      - name: may_lack_remote_cpu
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it may have spanned hosts, and its CPU time could be that of the first alone.
      - name: memory_kind
        data_type: varchar
        config: {meta: {share: plain}}
        description: What max_memory_bytes measures, virtual or resident.
      - name: memory_efficiency
        data_type: double
        config: {meta: {share: plain}}
        description: Peak memory over requested memory. It is not capped at 1.
      - name: wasted_gib_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Requested less peak memory, times wall time, and at least 0.
      - name: wall_efficiency
        data_type: double
        config: {meta: {share: plain}}
        description: Wall time over the limit. NULL for a timeout or no limit.
      - name: is_short
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it ran for less than short_run_seconds.
      - name: is_idle
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it used less than idle_cpu_share of its cores and idle_memory_share of its memory.
      - name: is_failed
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if its outcome is failed, timeout, out_of_memory or node_failure.
      - name: is_interrupted
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it was preempted or requeued, other than by a resize.
      - name: is_tried
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it started, or failed to. Failure rates are over these runs.
      - {name: job_number, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: raw_job_number, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: job_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: job}}}
      - {name: is_last_attempt, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: submitted_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: eligible_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wait_reason, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: priority, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: end_reason, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: exit_code, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: signal, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: host_list, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: is_estimated, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: is_gpu_count_guessed, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: data_warning, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: energy_joules, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: concurrent_memory_bytes, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: memory_request_form, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: core_request_form, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: is_memory_per_core, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: has_uneven_parts, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: may_lack_peak, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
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
      - name: size_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: gpu_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: wall_time_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: wait_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
