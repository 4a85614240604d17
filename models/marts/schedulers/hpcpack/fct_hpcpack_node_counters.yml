models:
  - name: fct_hpcpack_node_counters
    description: One row per reading of an HPC Pack node.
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
        description: The node's name.
      - name: state
        data_type: varchar
        config: {meta: {share: plain}}
        description: The node's state. From the cmdlet's JSON it is a number.
      - name: health
        data_type: varchar
        config: {meta: {share: plain}}
        description: The node's health, as exported.
      - name: job_type
        data_type: varchar
        config: {meta: {share: plain}}
        description: The types of job that it accepts.
      - name: groups
        data_type: varchar
        config: {meta: {share: scrubbed, only_here: true}}
        description: The node groups that it is in.
      - name: template
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The node template.
      - name: version
        data_type: varchar
        config: {meta: {share: plain}}
        description: The version of HPC Pack.
      - name: id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The node's key in the store.
      - name: memory_mb
        data_type: bigint
        config: {meta: {share: plain}}
        description: Its memory in MB.
      - name: total_core_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the node.
      - name: total_socket_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Sockets in the node.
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
      - name: job_scheduled_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state JobScheduled.
      - name: ready_for_task_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state ReadyForTask.
      - name: task_scheduled_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state TaskScheduled.
      - name: job_task_scheduled_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state JobTaskScheduled.
      - name: task_dispatched_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state TaskDispatched.
      - name: task_running_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state TaskRunning.
      - name: close_task_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state CloseTask.
      - name: close_task_dispatched_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state CloseTaskDispatched.
      - name: task_closed_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state TaskClosed.
      - name: close_job_resource_count
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores in the resource state CloseJob.
      - name: host_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The name in upper case, as in dim_host.
      - name: host_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("host_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_host'), field: host_key}}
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
