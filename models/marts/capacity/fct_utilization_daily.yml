models:
  - name: fct_utilization_daily
    description: >-
      One row per cluster and day with usage or capacity, from the warehouse's first record to its last. For
      utilization, divide sums over the rows that have a capacity.
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster]}}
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
