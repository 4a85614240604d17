semantic_models:
  - name: energy
    description: The energy of runs, spread over the days that they cover.
    model: ref('fct_run_energy')
    config:
      meta: {summed_in: fct_energy_daily, summed_by_host_in: fct_host_energy_daily}
    primary_entity: powered_day
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: date, type_params: {time_granularity: day}}
    measures:
      - {name: estimated_energy, agg: sum, expr: estimated_kwh}
      - {name: emitted, agg: sum, expr: co2e_kg}
      - {name: metered_energy, agg: sum, expr: measured_kwh}
      - {name: shared_energy, agg: sum, expr: shared_node_kwh}
      - {name: powered_core_seconds, agg: sum, expr: core_seconds, create_metric: true}
      - {name: estimated_core_seconds, agg: sum, create_metric: true}
      - {name: core_seconds_without_cpu, agg: sum, create_metric: true}
      - {name: core_seconds_without_memory, agg: sum, create_metric: true}
      - {name: gpu_seconds_without_watts, agg: sum, create_metric: true}
      - {name: energy_without_co2e, agg: sum, expr: kwh_without_co2e}
      - {name: measured_core_seconds, agg: sum, create_metric: true}

metrics:
  - name: estimated_kwh
    label: Estimated kWh
    description: The energy by the power file, with the building's overhead.
    type: simple
    type_params: {measure: estimated_energy}
  - name: co2e_kg
    label: CO2e in kg
    description: What that energy emitted.
    type: simple
    type_params: {measure: emitted}
  - name: estimated_share
    label: Share with an estimate
    description: The share of the core-hours that a row of the power file fits. The rest is in no estimate.
    type: derived
    type_params:
      expr: coalesce(estimated_core_seconds, 0) / nullif(powered_core_seconds, 0)
      metrics: [estimated_core_seconds, powered_core_seconds]
  - name: cpu_assumed_share
    label: Share with assumed CPU time
    description: The share of the estimated core-hours that have no CPU time in the log, and are taken as busy.
    type: derived
    type_params:
      expr: coalesce(core_seconds_without_cpu, 0) / nullif(estimated_core_seconds, 0)
      metrics: [core_seconds_without_cpu, estimated_core_seconds]
  - name: measured_kwh
    label: Measured kWh
    description: What the scheduler's meters read, without the building's overhead.
    type: simple
    type_params: {measure: metered_energy}
  - name: measured_share
    label: Share measured
    description: The share of the core-hours that were measured.
    type: derived
    type_params:
      expr: coalesce(measured_core_seconds, 0) / nullif(powered_core_seconds, 0)
      metrics: [measured_core_seconds, powered_core_seconds]
  - name: shared_node_kwh
    label: Measured kWh on shared nodes
    description: >-
      The part of `measured_kwh` from runs that shared a node. Each is given all that the node drew, so it is too
      high.
    type: simple
    type_params: {measure: shared_energy}
  - name: powered_core_hours
    label: Core-hours in energy
    description: All core-hours, estimated or not.
    config: {meta: {column: core_hours}}
    type: derived
    type_params:
      expr: powered_core_seconds / 3600
      metrics: [powered_core_seconds]
  - name: memory_omitted_share
    label: Share without memory
    description: >-
      The share of the estimated core-hours whose memory is left out, because the log has no request or the power file
      no `memory_gib_watts`.
    type: derived
    type_params:
      expr: coalesce(core_seconds_without_memory, 0) / nullif(estimated_core_seconds, 0)
      metrics: [core_seconds_without_memory, estimated_core_seconds]
  - name: gpu_hours_without_watts
    label: GPU-hours without watts
    description: GPU-hours that the estimate leaves out, because their row has no `gpu_watts`.
    type: derived
    type_params:
      expr: coalesce(gpu_seconds_without_watts, 0) / 3600
      metrics: [gpu_seconds_without_watts]
  - name: kwh_without_co2e
    label: kWh without CO2e
    description: The part of the estimate that `co2e_kg` leaves out, because its row has no `co2e_grams_per_kwh`.
    type: simple
    type_params: {measure: energy_without_co2e}
