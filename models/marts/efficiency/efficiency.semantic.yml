semantic_models:
  - name: efficiency
    description: What runs used of what they held. A run belongs to the day on which it ended.
    model: ref('fct_run_measure')
    config:
      meta: {totals_in: fct_efficiency_daily}
    primary_entity: ended_run
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: end_date, type_params: {time_granularity: day}}
      - name: has_started
        type: categorical
        expr: start_date is not null
        description: Runs that never started held nothing.
        config: {meta: {is_filter: true}}
    measures:
      - {name: started_runs, agg: sum_boolean, expr: start_date is not null, create_metric: true}
      - {name: held_core_seconds, agg: sum, expr: core_seconds, create_metric: true}
      - name: measured_cpu_seconds
        agg: sum
        expr: case when cpu_efficiency is not null then cpu_seconds end
        create_metric: true
      - name: core_seconds_with_cpu
        agg: sum
        expr: case when cpu_efficiency is not null then core_seconds end
        create_metric: true
      - {name: wasted_core_seconds, agg: sum, create_metric: true}
      - name: doubtful_wasted_core_seconds
        agg: sum
        expr: wasted_core_seconds * cast(may_lack_remote_cpu as integer)
        create_metric: true
      - {name: over_cpu, agg: sum, expr: cast(cpu_efficiency > 1.01 as integer), create_metric: true}
      - {name: peak_gib_seconds, agg: sum, expr: memory_efficiency * memory_gib_seconds, create_metric: true}
      - name: measured_gib_seconds
        agg: sum
        expr: case when memory_efficiency is not null then memory_gib_seconds end
        create_metric: true
      - name: core_seconds_with_memory
        agg: sum
        expr: case when memory_efficiency is not null then core_seconds end
        create_metric: true
      - {name: wasted_gib_seconds, agg: sum, create_metric: true}
      - {name: over_memory, agg: sum, expr: cast(memory_efficiency > 1 as integer), create_metric: true}
      - {name: any_virtual, agg: max, expr: cast(memory_kind = 'virtual' as integer), create_metric: true}
      - {name: all_virtual, agg: min, expr: cast(memory_kind = 'virtual' as integer), create_metric: true}
      - name: p95_memory_efficiency
        agg: percentile
        expr: memory_efficiency
        agg_params: {percentile: 0.95}
        create_metric: true
      - name: p95_unrequested_gib_per_core
        agg: percentile
        expr: case when memory_efficiency is null then max_memory_bytes / 1073741824 / nullif(cores, 0) end
        agg_params: {percentile: 0.95}
        create_metric: true
      - name: wall_seconds_with_limit
        agg: sum
        expr: case when wall_efficiency is not null then wall_seconds end
        create_metric: true
      - name: limit_seconds
        agg: sum
        expr: case when wall_efficiency is not null then requested_wall_seconds end
        create_metric: true
      - name: core_seconds_with_limit
        agg: sum
        expr: case when wall_efficiency is not null then core_seconds end
        create_metric: true
      - {name: middle_wall_efficiency, agg: median, expr: wall_efficiency, create_metric: true}
      - {name: timed_out, agg: sum_boolean, expr: outcome = 'timeout', create_metric: true}
      - name: timed_out_core_seconds
        agg: sum
        expr: core_seconds * cast(outcome = 'timeout' as integer)
        create_metric: true
      - {name: short, agg: sum_boolean, expr: is_short, create_metric: true}
      - name: idle
        agg: sum
        expr: case when cpu_efficiency is not null and memory_efficiency is not null then cast(is_idle as integer) end
        create_metric: true

metrics:
  - name: ended_runs
    label: Runs ended
    description: Runs that started, and ended in the period.
    config: {meta: {column: runs}}
    filter: &started "{{ Dimension('ended_run__has_started') }}"
    type: simple
    type_params: {measure: started_runs}
  - name: ended_core_hours
    label: Core-hours of ended runs
    description: All core-hours of those runs.
    config: {meta: {column: core_hours}}
    filter: *started
    type: derived
    type_params: {expr: held_core_seconds / 3600, metrics: [held_core_seconds]}
  - name: cpu_efficiency
    label: CPU efficiency
    description: CPU time consumed, over core time held.
    filter: *started
    type: ratio
    type_params: {numerator: measured_cpu_seconds, denominator: core_seconds_with_cpu}
  - name: cpu_measured_share
    label: Share with CPU time
    description: The share of core-hours whose CPU time is known.
    filter: *started
    type: derived
    type_params:
      expr: coalesce(core_seconds_with_cpu, 0) / nullif(held_core_seconds, 0)
      metrics: [core_seconds_with_cpu, held_core_seconds]
  - name: wasted_core_hours
    label: Wasted core-hours
    description: Core time that was held and not consumed.
    filter: *started
    type: derived
    type_params: {expr: wasted_core_seconds / 3600, metrics: [wasted_core_seconds]}
  - name: doubtful_wasted_core_hours
    label: Doubtful wasted core-hours
    description: >-
      The part of that waste from runs that may span hosts, and whose CPU time could be that of the first host alone.
    filter: *started
    type: derived
    type_params: {expr: doubtful_wasted_core_seconds / 3600, metrics: [doubtful_wasted_core_seconds]}
  - name: runs_over_cpu
    label: Runs over their cores
    description: Runs that consumed over 1% more CPU time than their cores give. They waste 0.
    filter: *started
    type: simple
    type_params: {measure: over_cpu}
  - name: memory_efficiency
    label: Memory efficiency
    description: Peak memory over requested memory, with each run weighted by its wall time.
    filter: *started
    type: ratio
    type_params: {numerator: peak_gib_seconds, denominator: measured_gib_seconds}
  - name: memory_measured_share
    label: Share with memory figures
    description: The share of core-hours whose peak and request are both known.
    filter: *started
    type: derived
    type_params:
      expr: coalesce(core_seconds_with_memory, 0) / nullif(held_core_seconds, 0)
      metrics: [core_seconds_with_memory, held_core_seconds]
  - name: wasted_gib_hours
    label: Wasted GiB-hours
    description: Requested memory above the peak, times wall time.
    filter: *started
    type: derived
    type_params: {expr: wasted_gib_seconds / 3600, metrics: [wasted_gib_seconds]}
  - name: runs_over_memory
    label: Runs over their memory
    description: Runs whose peak was above their request. They waste 0.
    filter: *started
    type: simple
    type_params: {measure: over_memory}
  - name: memory_kind
    label: Kind of memory
    description: "What the peaks measure: `virtual`, `resident` or `mixed`."
    filter: *started
    type: derived
    type_params:
      expr: >-
        case when all_virtual = 1 then 'virtual' when any_virtual = 1 then 'mixed' when any_virtual = 0 then 'resident'
        end
      metrics: [all_virtual, any_virtual]
  - name: requested_gib_per_core
    label: Requested GiB per core
    description: The mean request of memory for each core.
    filter: *started
    type: ratio
    type_params: {numerator: measured_gib_seconds, denominator: core_seconds_with_memory}
  - name: p95_gib_per_core
    label: GiB per core that fits 95%
    description: >-
      What the mean request would be if all requests were scaled so that 95% of the runs just fit. If 95% used at most
      half of their own request, it is half of `requested_gib_per_core`. Where no request is logged, it is the 95th
      percentile of the peaks.
    filter: *started
    type: derived
    type_params:
      expr: >-
        coalesce(p95_memory_efficiency * measured_gib_seconds / nullif(core_seconds_with_memory, 0),
        p95_unrequested_gib_per_core)
      metrics: [p95_memory_efficiency, measured_gib_seconds, core_seconds_with_memory, p95_unrequested_gib_per_core]
  - name: wall_efficiency
    label: Wall-time efficiency
    description: >-
      Wall time over the time limit, leaving out runs that reached it. Logs do not tell a queue's default limit from a
      request.
    filter: *started
    type: ratio
    type_params: {numerator: wall_seconds_with_limit, denominator: limit_seconds}
  - name: median_wall_efficiency
    label: Median wall-time efficiency
    description: The median of that ratio over the runs.
    filter: *started
    type: simple
    type_params: {measure: middle_wall_efficiency}
  - name: wall_measured_share
    label: Share with a time limit
    description: The share of core-hours of the runs in that ratio.
    filter: *started
    type: derived
    type_params:
      expr: coalesce(core_seconds_with_limit, 0) / nullif(held_core_seconds, 0)
      metrics: [core_seconds_with_limit, held_core_seconds]
  - name: ended_timeouts
    label: Runs that timed out
    description: Runs that reached their limit.
    config: {meta: {column: timeouts}}
    filter: *started
    type: simple
    type_params: {measure: timed_out}
  - name: timeout_core_hours
    label: Core-hours of timeouts
    description: The core-hours of those runs.
    filter: *started
    type: derived
    type_params: {expr: timed_out_core_seconds / 3600, metrics: [timed_out_core_seconds]}
  - name: short_runs
    label: Short runs
    description: Runs shorter than the setting `short_run_seconds`.
    filter: *started
    type: simple
    type_params: {measure: short}
  - name: idle_runs
    label: Idle runs
    description: Runs that used less than both `idle_cpu_share` of their cores and `idle_memory_share` of their memory.
    filter: *started
    type: simple
    type_params: {measure: idle}
