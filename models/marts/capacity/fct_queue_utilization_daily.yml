models:
  - name: fct_queue_utilization_daily
    description: >-
      As fct_utilization_daily, for each queue against its own capacity rows. Queues may share hosts, so their
      capacities do not add up. A queue loses the same share to an outage as its cluster.
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, queue_key]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("queue_name") }}'
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's allocated core time. 0 on an idle day.
      - name: capacity_cores
        data_type: bigint
        config: {meta: {share: plain}}
        description: The cores in force that day. NULL if the capacity file gives none.
      - name: capacity_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Those cores times the day's 23, 24 or 25 hours.
      - name: available_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The capacity less outages.
      - name: gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's allocated GPU time. 0 on an idle day.
      - name: capacity_gpus
        data_type: double
        config: {meta: {share: plain}}
        description: The GPUs in force that day. NULL if the capacity file gives none.
      - name: capacity_gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Those GPUs times the day's 23, 24 or 25 hours.
      - name: available_gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The capacity less outages.
      - name: capacity_memory_gib
        data_type: double
        config: {meta: {share: plain}}
        description: The memory in force that day.
