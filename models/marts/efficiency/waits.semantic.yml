semantic_models:
  - name: waits
    description: How long runs waited. A wait belongs to the day on which its run started, or was cancelled.
    model: ref('fct_run_measure')
    config:
      meta: {totals_in: fct_wait_daily}
    primary_entity: wait
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: "coalesce(start_date, end_date)", type_params: {time_granularity: day}}
      - name: has_waited
        type: categorical
        description: Whether the run started, or was cancelled in the queue.
        expr: start_date is not null or outcome = 'cancelled'
        config: {meta: {is_filter: true}}
    measures:
      - {name: runs_with_a_known_wait, agg: count, expr: wait_seconds, create_metric: true}
      - {name: average_wait, agg: average, expr: wait_seconds, create_metric: true}
      - {name: longest_wait, agg: max, expr: wait_seconds, create_metric: true}
      - {name: runs_with_a_known_eligible_wait, agg: count, expr: eligible_wait_seconds, create_metric: true}
      - {name: average_eligible_wait, agg: average, expr: eligible_wait_seconds, create_metric: true}
      - {name: longest_eligible_wait, agg: max, expr: eligible_wait_seconds, create_metric: true}
      - {name: average_expansion, agg: average, expr: expansion_factor, create_metric: true}
      - name: expansion_times_node_seconds
        agg: sum
        expr: expansion_factor * coalesce(node_seconds, wall_seconds)
        create_metric: true
      - name: node_seconds_with_expansion
        agg: sum
        expr: case when expansion_factor is not null then coalesce(node_seconds, wall_seconds) end
        create_metric: true
      - {name: average_slowdown, agg: average, expr: bounded_slowdown, create_metric: true}
      - {name: middle_slowdown, agg: median, expr: bounded_slowdown, create_metric: true}
      - name: cancelled_unstarted
        agg: sum_boolean
        expr: start_date is null and outcome = 'cancelled'
        create_metric: true

metrics:
  - name: waited_runs
    label: Runs that waited
    description: Runs that started and whose wait is known.
    config: {meta: {column: runs}}
    filter: &waited "{{ Dimension('wait__has_waited') }}"
    type: simple
    type_params: {measure: runs_with_a_known_wait}
  - name: mean_wait_seconds
    label: Mean wait
    description: The mean wait, from submission or from the end of the previous attempt.
    filter: *waited
    type: simple
    type_params: {measure: average_wait}
  - name: max_wait_seconds
    label: Longest wait
    description: The longest such wait.
    filter: *waited
    type: simple
    type_params: {measure: longest_wait}
  - name: mean_eligible_wait_seconds
    label: Mean eligible wait
    description: The mean wait from the end of holds and dependencies.
    filter: *waited
    type: simple
    type_params: {measure: average_eligible_wait}
  - name: max_eligible_wait_seconds
    label: Longest eligible wait
    description: The longest such wait.
    filter: *waited
    type: simple
    type_params: {measure: longest_eligible_wait}
  - name: eligible_share
    label: Share with an eligible time
    description: The share of runs whose log says when holds and dependencies ended.
    filter: *waited
    type: ratio
    type_params: {numerator: runs_with_a_known_eligible_wait, denominator: runs_with_a_known_wait}
  - name: mean_expansion_factor
    label: Mean expansion factor
    description: The mean of (wait + wall time) / wall time.
    filter: *waited
    type: simple
    type_params: {measure: average_expansion}
  - name: weighted_expansion_factor
    label: Weighted expansion factor
    description: The same with each run weighted by its node-hours, which hides short jobs. Unknown nodes count as one.
    filter: *waited
    type: ratio
    type_params: {numerator: expansion_times_node_seconds, denominator: node_seconds_with_expansion}
  - name: mean_bounded_slowdown
    label: Mean bounded slowdown
    description: >-
      Like the expansion factor, but a wall time counts as at least `slowdown_floor_seconds`, and the result as at least
      1.
    filter: *waited
    type: simple
    type_params: {measure: average_slowdown}
  - name: median_bounded_slowdown
    label: Median bounded slowdown
    description: The median of the same.
    filter: *waited
    type: simple
    type_params: {measure: middle_slowdown}
  - name: cancelled_in_queue
    label: Cancelled in the queue
    description: Jobs that were cancelled before they started, and so are in no percentile.
    filter: *waited
    type: simple
    type_params: {measure: cancelled_unstarted}
