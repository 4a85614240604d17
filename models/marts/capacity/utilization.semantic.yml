semantic_models:
  - name: utilization
    description: >-
      Usage against capacity. A ratio takes only the days on which both are known, because either one alone would bend
      it. For queues, the helper reads the same measures from fct_queue_utilization_daily.
    model: ref('fct_utilization_daily')
    primary_entity: cluster_day
    entities: []
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: date, type_params: {time_granularity: day}}
      - {name: cluster, type: categorical, description: The cluster.}
    measures:
      - {name: used_core_seconds, agg: sum, expr: core_seconds, create_metric: true}
      - {name: capacity_core_seconds, agg: sum, create_metric: true}
      - {name: available_core_seconds, agg: sum, create_metric: true}
      - name: compared_core_seconds
        agg: sum
        expr: case when capacity_core_seconds is not null then core_seconds end
        create_metric: true
      - name: compared_capacity_core_seconds
        agg: sum
        expr: case when core_seconds is not null then capacity_core_seconds end
        create_metric: true
      - name: compared_available_core_seconds
        agg: sum
        expr: case when capacity_core_seconds is not null and core_seconds is not null then available_core_seconds end
        create_metric: true
      - {name: used_gpu_seconds, agg: sum, expr: gpu_seconds, create_metric: true}
      - {name: capacity_gpu_seconds, agg: sum, create_metric: true}
      - {name: available_gpu_seconds, agg: sum, create_metric: true}
      - name: compared_gpu_seconds
        agg: sum
        expr: case when capacity_gpu_seconds is not null then gpu_seconds end
        create_metric: true
      - name: compared_capacity_gpu_seconds
        agg: sum
        expr: case when gpu_seconds is not null then capacity_gpu_seconds end
        create_metric: true
      - name: compared_available_gpu_seconds
        agg: sum
        expr: case when capacity_gpu_seconds is not null and gpu_seconds is not null then available_gpu_seconds end
        create_metric: true
      - name: core_seconds_without_capacity
        agg: sum
        expr: case when capacity_cores is null then core_seconds end
        create_metric: true
      - {name: distinct_days, agg: count_distinct, expr: date, create_metric: true}

  - name: queue_utilization
    description: The same for each queue.
    model: ref('fct_queue_utilization_daily')
    primary_entity: queue_day
    entities: []
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: date, type_params: {time_granularity: day}}
      - {name: cluster, type: categorical, description: The cluster.}
      - {name: queue, type: categorical, expr: queue_name, description: The queue or partition.}

metrics:
  - name: used_core_hours
    label: Used core-hours
    description: The core-hours that runs held.
    config: {meta: {column: core_hours}}
    type: derived
    type_params: {expr: used_core_seconds / 3600, metrics: [used_core_seconds]}
  - name: capacity_core_hours
    label: Capacity in core-hours
    description: The core-hours that the capacity file gives.
    type: derived
    type_params: {expr: capacity_core_seconds / 3600, metrics: [capacity_core_seconds]}
  - name: available_core_hours
    label: Available core-hours
    description: The same, less the outages.
    type: derived
    type_params: {expr: available_core_seconds / 3600, metrics: [available_core_seconds]}
  - name: utilization
    label: Utilization
    description: Used core-hours over capacity.
    type: ratio
    type_params: {numerator: compared_core_seconds, denominator: compared_capacity_core_seconds}
  - name: available_utilization
    label: Available utilization
    description: Used core-hours over those available.
    type: ratio
    type_params: {numerator: compared_core_seconds, denominator: compared_available_core_seconds}
  - name: used_gpu_hours
    label: Used GPU-hours
    description: The GPU-hours that runs held.
    config: {meta: {column: gpu_hours}}
    type: derived
    type_params: {expr: used_gpu_seconds / 3600, metrics: [used_gpu_seconds]}
  - name: capacity_gpu_hours
    label: Capacity in GPU-hours
    description: The GPU-hours that the capacity file gives.
    type: derived
    type_params: {expr: capacity_gpu_seconds / 3600, metrics: [capacity_gpu_seconds]}
  - name: available_gpu_hours
    label: Available GPU-hours
    description: The same, less the outages.
    type: derived
    type_params: {expr: available_gpu_seconds / 3600, metrics: [available_gpu_seconds]}
  - name: gpu_utilization
    label: GPU utilization
    description: Used GPU-hours over capacity.
    type: ratio
    type_params: {numerator: compared_gpu_seconds, denominator: compared_capacity_gpu_seconds}
  - name: available_gpu_utilization
    label: Available GPU utilization
    description: Used GPU-hours over those available.
    type: ratio
    type_params: {numerator: compared_gpu_seconds, denominator: compared_available_gpu_seconds}
  - name: core_hours_without_capacity
    label: Core-hours without capacity
    description: Usage on days that have no capacity. It is left out of the ratios.
    type: derived
    type_params: {expr: "coalesce(core_seconds_without_capacity, 0) / 3600", metrics: [core_seconds_without_capacity]}
  - name: utilization_days
    label: Days with figures
    description: How many days are in the figures.
    config: {meta: {column: days}}
    type: simple
    type_params: {measure: distinct_days}
