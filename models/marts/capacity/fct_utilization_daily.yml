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
        description: The day in the reporting zone.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: core_seconds
        data_type: double
        description: The day's allocated core time. 0 on an idle day.
      - name: capacity_cores
        data_type: bigint
        description: The cores in force that day. NULL if the capacity file gives none.
      - name: capacity_core_seconds
        data_type: double
        description: Those cores times the day's 23, 24 or 25 hours.
      - name: available_core_seconds
        data_type: double
        description: The capacity less outages.
      - name: gpu_seconds
        data_type: double
        description: The day's allocated GPU time. 0 on an idle day.
      - name: capacity_gpus
        data_type: double
        description: The GPUs in force that day. NULL if the capacity file gives none.
      - name: capacity_gpu_seconds
        data_type: double
        description: Those GPUs times the day's 23, 24 or 25 hours.
      - name: available_gpu_seconds
        data_type: double
        description: The capacity less outages.
      - name: capacity_memory_gib
        data_type: double
        description: The memory in force that day.
