models:
  - name: fct_usage_daily
    description: >-
      One row per day, cluster, user, group, queue, account and QOS. Usage is spread over the days that a run covers.
      Every sum equals that of fct_job_run, because what has no known time is booked to a NULL date.
    config:
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, user_key, group_key, queue_key, account, qos]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone. NULL where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: '{{ doc("group_name") }}'
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("queue_name") }}'
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("qos") }}'
      - name: core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of allocated core time. NULL if no run with known usage touches the day.
      - name: gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of allocated GPU time. NULL likewise.
      - name: cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of consumed CPU time, taken as even over each run. NULL likewise.
      - name: wall_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of wall time. NULL likewise.
      - name: node_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of nodes times wall time. A shared node counts for each of its runs.
      - name: memory_gib_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of requested memory times wall time. NULL likewise.
      - name: guessed_gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of gpu_seconds whose count of GPUs is a guess, and which has no price. NULL if none is.
      - name: service_units
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of service units. NULL if none of the runs has any.
      - name: jobs_submitted
        data_type: bigint
        config: {meta: {share: plain}}
        description: >-
          Jobs whose first attempt was submitted that day. A job appears only once an attempt of it has ended.
        constraints: [{type: not_null}]
      - name: jobs_started
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs that first started that day.
        constraints: [{type: not_null}]
      - name: jobs_ended
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs whose last attempt ended that day.
        constraints: [{type: not_null}]
      - name: wait_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The whole wait of the runs that started that day. NULL if none did.
