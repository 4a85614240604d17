semantic_models:
  - name: usage
    description: What runs used, spread over the days that they cover.
    model: ref('fct_run_daily')
    config:
      meta: {summed_in: fct_usage_daily, summed_by_host_in: fct_host_usage_daily}
    primary_entity: run_day
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: date, type_params: {time_granularity: day}}
    measures:
      - {name: jobs_ended_count, agg: sum, expr: jobs_ended, create_metric: true}
      - {name: jobs_started_count, agg: sum, expr: jobs_started, create_metric: true}
      - {name: jobs_submitted_count, agg: sum, expr: jobs_submitted, create_metric: true}
      - {name: core_seconds, agg: sum, create_metric: true}
      - {name: gpu_seconds, agg: sum, create_metric: true}
      - {name: cpu_seconds, agg: sum, create_metric: true}
      - {name: node_seconds, agg: sum, config: {meta: {shared_evenly: true}}, create_metric: true}
      - {name: wall_seconds, agg: sum, create_metric: true}
      - {name: wait_seconds, agg: sum, create_metric: true}
      - {name: memory_gib_seconds, agg: sum, create_metric: true}
      - {name: service_unit_total, agg: sum, expr: service_units, create_metric: true}
      - name: distinct_users
        agg: count_distinct
        expr: case when coalesce(wall_seconds, core_seconds) is not null then user_name end
        create_metric: true
      - name: distinct_accounts
        agg: count_distinct
        expr: case when coalesce(wall_seconds, core_seconds) is not null then account end
        create_metric: true
      - name: distinct_queues
        agg: count_distinct
        expr: case when coalesce(wall_seconds, core_seconds) is not null then cluster || ' ' || queue_name end
        create_metric: true
      - name: distinct_clusters
        agg: count_distinct
        expr: case when coalesce(wall_seconds, core_seconds) is not null then cluster end
        create_metric: true

  - name: run_sizes
    description: >-
      The sizes of whole runs. The usage helper counts a run in each period in which it ran. MetricFlow counts it on the
      day of its start, as the helper does with `--attribute start`.
    model: ref('fct_run_measure')
    primary_entity: run_size
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: start_date, type_params: {time_granularity: day}}
    measures:
      - name: running_runs
        agg: sum_boolean
        expr: coalesce(wall_seconds, core_seconds) is not null
        create_metric: true
      - name: running_jobs
        agg: count_distinct
        expr: case when coalesce(wall_seconds, core_seconds) is not null then job_key end
        config: {meta: {is_unique_if: jobs_submitted + jobs_ended = 2}}
        create_metric: true
      - {name: most_core_seconds, agg: max, expr: core_seconds, create_metric: true}
      - {name: most_cpu_seconds, agg: max, expr: cpu_seconds, create_metric: true}
      - name: average_cores
        agg: average
        expr: case when coalesce(wall_seconds, core_seconds) is not null then cores end
        create_metric: true
      - name: average_gpus
        agg: average
        expr: case when coalesce(wall_seconds, core_seconds) is not null then gpus end
        create_metric: true
      - name: average_nodes
        agg: average
        expr: case when coalesce(wall_seconds, core_seconds) is not null then nodes end
        create_metric: true
      - name: fewest_cores
        agg: min
        expr: case when coalesce(wall_seconds, core_seconds) is not null then nullif(cores, 0) end
        create_metric: true
      - name: most_cores
        agg: max
        expr: case when coalesce(wall_seconds, core_seconds) is not null then cores end
        create_metric: true
      - name: most_gpus
        agg: max
        expr: case when coalesce(wall_seconds, core_seconds) is not null then gpus end
        create_metric: true
      - name: most_nodes
        agg: max
        expr: case when coalesce(wall_seconds, core_seconds) is not null then nodes end
        create_metric: true
      - name: average_memory_bytes
        agg: average
        expr: case when coalesce(wall_seconds, core_seconds) is not null then max_memory_bytes end
        create_metric: true
      - name: most_memory_bytes
        agg: max
        expr: case when coalesce(wall_seconds, core_seconds) is not null then max_memory_bytes end
        create_metric: true
      - name: average_virtual_memory_bytes
        agg: average
        expr: case when coalesce(wall_seconds, core_seconds) is not null then max_virtual_memory_bytes end
        create_metric: true
      - name: most_virtual_memory_bytes
        agg: max
        expr: case when coalesce(wall_seconds, core_seconds) is not null then max_virtual_memory_bytes end
        create_metric: true

  - name: run_parts
    description: >-
      Amounts beside the sizes of their runs. The usage helper takes the part of each run that falls in the period.
      MetricFlow takes it whole, on the day of its start.
    model: ref('fct_run_measure')
    primary_entity: run_part
    entities: [{name: run, type: foreign, expr: run_key}]
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: start_date, type_params: {time_granularity: day}}
      - {name: submitted_on, type: time, expr: submit_date, type_params: {time_granularity: day}}
    measures:
      - name: distinct_submissions
        agg: count_distinct
        expr: case when jobs_submitted > 0 then submission_key end
        agg_time_dimension: submitted_on
        config: {meta: {is_unique_if: array_index is null and started_at is not null}}
        create_metric: true
      - {name: part_core_seconds, agg: sum, expr: core_seconds, create_metric: true}
      - {name: runs_with_core_seconds, agg: count, expr: core_seconds, create_metric: true}
      - {name: part_gpu_seconds, agg: sum, expr: gpu_seconds, create_metric: true}
      - {name: runs_with_gpu_seconds, agg: count, expr: gpu_seconds, create_metric: true}
      - {name: part_cpu_seconds, agg: sum, expr: cpu_seconds, create_metric: true}
      - {name: runs_with_cpu_seconds, agg: count, expr: cpu_seconds, create_metric: true}
      - {name: part_node_seconds, agg: sum, expr: node_seconds, create_metric: true}
      - {name: runs_with_node_seconds, agg: count, expr: node_seconds, create_metric: true}
      - {name: part_wall_seconds, agg: sum, expr: wall_seconds, create_metric: true}
      - {name: runs_with_wall_seconds, agg: count, expr: wall_seconds, create_metric: true}
      - {name: part_wait_seconds, agg: sum, expr: wait_seconds, create_metric: true}
      - {name: runs_with_wait_seconds, agg: count, expr: wait_seconds, create_metric: true}
      - name: core_seconds_with_nodes
        agg: sum
        expr: case when nodes is not null then core_seconds end
        create_metric: true
      - {name: cores_times_core_seconds, agg: sum, expr: cores * core_seconds, create_metric: true}
      - name: core_seconds_with_cores
        agg: sum
        expr: case when cores is not null then core_seconds end
        create_metric: true
      - {name: cores_times_gpu_seconds, agg: sum, expr: cores * gpu_seconds, create_metric: true}
      - name: gpu_seconds_with_cores
        agg: sum
        expr: case when cores is not null then gpu_seconds end
        create_metric: true
      - {name: gpus_times_gpu_seconds, agg: sum, expr: gpus * gpu_seconds, create_metric: true}
      - name: gpu_seconds_with_gpus
        agg: sum
        expr: case when gpus is not null then gpu_seconds end
        create_metric: true

metrics:
  - name: jobs
    label: Jobs ended
    description: Jobs whose last attempt ended in the period.
    type: simple
    type_params: {measure: jobs_ended_count}
  - name: jobs_started
    label: Jobs started
    description: Jobs that first started in the period.
    type: simple
    type_params: {measure: jobs_started_count}
  - name: jobs_submitted
    label: Jobs submitted
    description: Jobs whose first attempt was submitted in the period.
    type: simple
    type_params: {measure: jobs_submitted_count}
  - name: core_hours
    label: Core-hours
    description: Cores held times the hours for which they were held, busy or idle.
    type: derived
    type_params: {expr: core_seconds / 3600, metrics: [core_seconds]}
  - name: gpu_hours
    label: GPU-hours
    description: GPUs held times the hours for which they were held.
    type: derived
    type_params: {expr: gpu_seconds / 3600, metrics: [gpu_seconds]}
  - name: cpu_hours
    label: CPU-hours
    description: CPU time that the runs consumed.
    type: derived
    type_params: {expr: cpu_seconds / 3600, metrics: [cpu_seconds]}
  - name: service_units
    label: Service units
    description: Hours weighted by the weights file, or as the scheduler logged. Runs that have none are left out.
    type: simple
    type_params: {measure: service_unit_total}
  - name: node_hours
    label: Node-hours
    description: Nodes times wall time. A shared node counts for each of its runs.
    type: derived
    type_params: {expr: node_seconds / 3600, metrics: [node_seconds]}
  - name: wall_hours
    label: Wall hours
    description: The wall time of the runs.
    type: derived
    type_params: {expr: wall_seconds / 3600, metrics: [wall_seconds]}
  - name: wait_hours
    label: Wait hours
    description: The whole wait of the runs that started in the period.
    type: derived
    type_params: {expr: wait_seconds / 3600, metrics: [wait_seconds]}
  - name: memory_gib_hours
    label: Memory GiB-hours
    description: Requested memory times wall time.
    type: derived
    type_params: {expr: memory_gib_seconds / 3600, metrics: [memory_gib_seconds]}
  - name: users
    label: Users
    description: How many logins had a run in the period.
    type: simple
    type_params: {measure: distinct_users}
  - name: accounts
    label: Accounts
    description: How many accounts had a run in the period.
    type: simple
    type_params: {measure: distinct_accounts}
  - name: queues
    label: Queues
    description: How many queues had a run in the period.
    type: simple
    type_params: {measure: distinct_queues}
  - name: clusters
    label: Clusters
    description: How many clusters had a run in the period.
    type: simple
    type_params: {measure: distinct_clusters}
  - name: node_measured_share
    label: Share with known nodes
    description: The share of core-hours whose nodes the log gives.
    type: derived
    type_params:
      expr: coalesce(core_seconds_with_nodes, 0) / nullif(part_core_seconds, 0)
      metrics: [core_seconds_with_nodes, part_core_seconds]
  - name: runs
    label: Runs
    description: Runs that ran at some time in the period.
    type: simple
    type_params: {measure: running_runs}
  - name: jobs_running
    label: Jobs running
    description: Jobs that ran at some time in the period. For the most at one time, see `timeline`.
    type: simple
    type_params: {measure: running_jobs}
  - name: submissions
    label: Submissions
    description: Jobs submitted, counting an array as one.
    type: simple
    type_params: {measure: distinct_submissions}
  - name: mean_core_hours
    label: Mean core hours
    description: The period's `core_hours` divided by its runs.
    type: derived
    type_params:
      expr: part_core_seconds / 3600 / nullif(runs_with_core_seconds, 0)
      metrics: [part_core_seconds, runs_with_core_seconds]
  - name: mean_gpu_hours
    label: Mean GPU hours
    description: The period's `gpu_hours` divided by its runs.
    type: derived
    type_params:
      expr: part_gpu_seconds / 3600 / nullif(runs_with_gpu_seconds, 0)
      metrics: [part_gpu_seconds, runs_with_gpu_seconds]
  - name: mean_cpu_hours
    label: Mean CPU hours
    description: The period's `cpu_hours` divided by its runs.
    type: derived
    type_params:
      expr: part_cpu_seconds / 3600 / nullif(runs_with_cpu_seconds, 0)
      metrics: [part_cpu_seconds, runs_with_cpu_seconds]
  - name: mean_node_hours
    label: Mean node hours
    description: The period's `node_hours` divided by its runs.
    type: derived
    type_params:
      expr: part_node_seconds / 3600 / nullif(runs_with_node_seconds, 0)
      metrics: [part_node_seconds, runs_with_node_seconds]
  - name: mean_wall_hours
    label: Mean wall hours
    description: The period's `wall_hours` divided by its runs.
    type: derived
    type_params:
      expr: part_wall_seconds / 3600 / nullif(runs_with_wall_seconds, 0)
      metrics: [part_wall_seconds, runs_with_wall_seconds]
  - name: mean_wait_hours
    label: Mean wait hours
    description: The mean wait of the runs that started in the period.
    type: derived
    type_params:
      expr: part_wait_seconds / 3600 / nullif(runs_with_wait_seconds, 0)
      metrics: [part_wait_seconds, runs_with_wait_seconds]
  - name: max_core_hours
    label: Most core-hours
    description: The most core-hours of one whole run.
    type: derived
    type_params: {expr: most_core_seconds / 3600, metrics: [most_core_seconds]}
  - name: max_cpu_hours
    label: Most CPU-hours
    description: The most CPU-hours of one whole run.
    type: derived
    type_params: {expr: most_cpu_seconds / 3600, metrics: [most_cpu_seconds]}
  - name: mean_cores
    label: Mean cores
    description: The mean number of cores of the period's runs.
    type: simple
    type_params: {measure: average_cores}
  - name: mean_gpus
    label: Mean GPUs
    description: The mean number of GPUs of the period's runs.
    type: simple
    type_params: {measure: average_gpus}
  - name: mean_nodes
    label: Mean nodes
    description: The mean number of nodes of the period's runs.
    type: simple
    type_params: {measure: average_nodes}
  - name: min_cores
    label: Fewest cores
    description: The fewest cores of a run that had any.
    type: simple
    type_params: {measure: fewest_cores}
  - name: max_cores
    label: Most cores
    description: The most cores of one run.
    type: simple
    type_params: {measure: most_cores}
  - name: max_gpus
    label: Most GPUs
    description: The most GPUs of one run.
    type: simple
    type_params: {measure: most_gpus}
  - name: max_nodes
    label: Most nodes
    description: The most nodes of one run.
    type: simple
    type_params: {measure: most_nodes}
  - name: mean_cores_by_core_hours
    label: Mean cores by core-hours
    description: The mean number of cores, with each run weighted by its core-hours.
    type: ratio
    type_params: {numerator: cores_times_core_seconds, denominator: core_seconds_with_cores}
  - name: mean_cores_by_gpu_hours
    label: Mean cores by GPU-hours
    description: The mean number of cores, with each run weighted by its GPU-hours.
    type: ratio
    type_params: {numerator: cores_times_gpu_seconds, denominator: gpu_seconds_with_cores}
  - name: mean_gpus_by_gpu_hours
    label: Mean GPUs by GPU-hours
    description: The mean number of GPUs, with each run weighted by its GPU-hours.
    type: ratio
    type_params: {numerator: gpus_times_gpu_seconds, denominator: gpu_seconds_with_gpus}
  - name: mean_memory_gib
    label: Mean peak memory (GiB)
    description: The mean of the runs' peaks of memory.
    type: derived
    type_params: {expr: average_memory_bytes / 1073741824, metrics: [average_memory_bytes]}
  - name: max_memory_gib
    label: Highest peak memory (GiB)
    description: The highest of the runs' peaks of memory.
    type: derived
    type_params: {expr: most_memory_bytes / 1073741824, metrics: [most_memory_bytes]}
  - name: mean_virtual_memory_gib
    label: Mean peak virtual memory (GiB)
    description: The mean of the runs' peaks of virtual memory.
    type: derived
    type_params: {expr: average_virtual_memory_bytes / 1073741824, metrics: [average_virtual_memory_bytes]}
  - name: max_virtual_memory_gib
    label: Highest peak virtual memory (GiB)
    description: The highest of the runs' peaks of virtual memory.
    type: derived
    type_params: {expr: most_virtual_memory_bytes / 1073741824, metrics: [most_virtual_memory_bytes]}
