models:
  - name: fct_hpcpack_cluster_counters
    description: >-
      One row per reading of an HPC Pack cluster's counters. Job and task counts cover what the scheduler still
      stores and fall when jobs expire, so never sum or subtract them.
    config:
      meta: {scheduler: hpcpack}
    columns:
      - name: reading_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the reading.
        data_tests: [unique, not_null]
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: row_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the row was read from the scheduler. NULL if the export does not say.
      - name: name
        data_type: varchar
        config: {meta: {share: scrubbed, only_here: true}}
        description: The cluster's name.
      - name: version
        data_type: varchar
        config: {meta: {share: plain}}
        description: The version of HPC Pack.
      - name: total_task_count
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
      - name: total_node_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes in the cluster.
      - name: total_socket_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Sockets in the cluster.
      - name: total_core_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the cluster.
      - name: idle_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores that are idle.
      - name: offline_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores that are offline.
      - name: busy_core_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores that are busy.
      - name: total_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs that the scheduler still stores.
      - name: config_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs that are being configured.
      - name: submitted_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Submitted.
      - name: validating_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Validating.
      - name: external_validation_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in a submission filter.
      - name: queued_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Queued.
      - name: running_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Running.
      - name: finishing_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Finishing.
      - name: finished_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Finished.
      - name: failed_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Failed.
      - name: canceling_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Canceling.
      - name: canceled_job_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Jobs in the state Canceled.
      - name: ready_node_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes that are online.
      - name: offline_node_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes that are offline.
      - name: draining_node_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes that go offline once their jobs end.
      - name: unreachable_node_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes that do not answer. They are also counted in one of the other states.
      - name: scheduled_reserve_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores reserved for a job that has not started.
      - name: unreachable_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores on nodes that do not answer.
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
