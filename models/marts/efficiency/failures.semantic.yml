semantic_models:
  - name: failures
    description: >-
      Failed and interrupted runs, on the day on which they ended. A failed start may have no time but its submission.
    model: ref('fct_run_measure')
    config:
      meta: {totals_in: fct_failure_daily}
    primary_entity: attempt
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - name: booked_on
        type: time
        expr: coalesce(end_date, start_date, submit_date)
        type_params: {time_granularity: day}
      - name: is_tried
        type: categorical
        description: A job that was cancelled in the queue did not fail.
        config: {meta: {is_filter: true}}
    measures:
      - {name: tried, agg: sum_boolean, expr: is_tried, create_metric: true}
      - {name: failed, agg: sum_boolean, expr: is_failed, create_metric: true}
      - {name: ended_by_node_failure, agg: sum_boolean, expr: outcome = 'node_failure', create_metric: true}
      - {name: ended_by_out_of_memory, agg: sum_boolean, expr: outcome = 'out_of_memory', create_metric: true}
      - {name: ended_by_timeout, agg: sum_boolean, expr: outcome = 'timeout', create_metric: true}
      - name: users_with_failures
        agg: count_distinct
        expr: case when is_failed then user_name end
        create_metric: true
      - {name: failed_after_starting, agg: sum_boolean, expr: is_failed and start_date is not null, create_metric: true}
      - {name: failed_core_seconds, agg: sum, expr: case when is_failed then core_seconds end, create_metric: true}
      - {name: failed_gpu_seconds, agg: sum, expr: case when is_failed then gpu_seconds end, create_metric: true}
      - {name: interrupted, agg: sum_boolean, expr: is_interrupted, create_metric: true}
      - name: interrupted_core_seconds
        agg: sum
        expr: case when is_interrupted then core_seconds end
        create_metric: true

metrics:
  - name: tried_runs
    label: Runs tried
    description: Attempts that started, or failed to start.
    config: {meta: {column: runs}}
    filter: &tried "{{ Dimension('attempt__is_tried') }}"
    type: simple
    type_params: {measure: tried}
  - name: failed_runs
    label: Failed runs
    description: Those with the outcome `failed`, `timeout`, `out_of_memory` or `node_failure`.
    filter: *tried
    type: simple
    type_params: {measure: failed}
  - name: failure_rate
    label: Failure rate
    description: Failed runs over all that were tried.
    filter: *tried
    type: ratio
    type_params: {numerator: failed, denominator: tried}
  - name: node_failures
    label: Node failures
    description: Runs that lost a host.
    filter: *tried
    type: simple
    type_params: {measure: ended_by_node_failure}
  - name: out_of_memory
    label: Out of memory
    description: Runs that reached a memory limit.
    filter: *tried
    type: simple
    type_params: {measure: ended_by_out_of_memory}
  - name: timeouts
    label: Timeouts
    description: Runs that reached a time limit.
    filter: *tried
    type: simple
    type_params: {measure: ended_by_timeout}
  - name: failed_users
    label: Users with failures
    description: How many logins had a failed run.
    filter: *tried
    type: simple
    type_params: {measure: users_with_failures}
  - name: lost_core_hours
    label: Lost core-hours
    description: The core-hours of the failed runs.
    filter: *tried
    type: derived
    type_params:
      expr: case when failed_after_starting > 0 then failed_core_seconds / 3600 else 0 end
      metrics: [failed_after_starting, failed_core_seconds]
  - name: lost_gpu_hours
    label: Lost GPU-hours
    description: The GPU-hours of the failed runs.
    filter: *tried
    type: derived
    type_params:
      expr: case when failed_after_starting > 0 then failed_gpu_seconds / 3600 else 0 end
      metrics: [failed_after_starting, failed_gpu_seconds]
  - name: interrupted_runs
    label: Interrupted runs
    description: Runs that were preempted or requeued.
    filter: *tried
    type: simple
    type_params: {measure: interrupted}
  - name: interrupted_core_hours
    label: Interrupted core-hours
    description: The core-hours of those runs.
    filter: *tried
    type: derived
    type_params:
      expr: case when interrupted > 0 then interrupted_core_seconds / 3600 else 0 end
      metrics: [interrupted, interrupted_core_seconds]
