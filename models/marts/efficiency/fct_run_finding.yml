models:
  - name: fct_run_finding
    description: >-
      One row per run and finding, from sound records of runs that lasted at least advice_min_seconds. A run can have
      one finding each for its cores, memory and time, so waste adds up over rows, and runs do not. `jobmart advice`
      keeps a user's low_cpu and failure rows only if there are enough of them.
    config:
      meta: {refresh_by: job}
    data_tests:
      - unique_together: {arguments: {columns: [run_key, finding]}}
    columns:
      - name: finding
        data_type: varchar
        config: {meta: {share: plain}}
        description: One of excess_memory, excess_time, serial_code, low_cpu and failure.
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - {name: scheduler, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: project, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: outcome, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_type, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: nodes, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: size_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wall_time_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wait_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: failed_start_host, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: sole_host_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: job_key, data_type: bigint, description: As in fct_job_run., config: {meta: {share: key}}}
      - {name: job_number, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: job_id, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: array_index, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: job_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: job}}}
      - name: end_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - {name: exit_code, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: cores, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpus, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wall_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_memory_bytes, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: requested_wall_seconds, data_type: double, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: memory_request_form, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: core_request_form, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: is_memory_per_core, data_type: boolean, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: wasted_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Core time that was held and not consumed, or all that a failure held.
      - name: wasted_gib_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Requested memory above the peak times wall time, or all that a failure held.
      - name: are_cores_per_node
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if its request counts the cores of each node, and false if it counts them all.
      - name: peak_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: max_memory_bytes, or concurrent_memory_bytes where that is above it by more than advice_margin.
      - name: wasted_limit_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: For excess_time, the part of the time limit that was not needed.
      - name: needed_cores
        data_type: integer
        config: {meta: {share: plain}}
        description: The cores that would do, if the run has the finding serial_code or low_cpu.
      - name: needed_memory_bytes
        data_type: double
        config: {meta: {share: plain}}
        description: The memory to ask for, in all. After running out of it, twice the request.
      - name: needed_wall_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The time limit to ask for. After a timeout, twice the limit.
      - name: wasted_amount
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          What the waste added to the bill, at the rates of the run's last day and before refunds. NULL if that is
          unknown, and for excess_time.
      - name: currency
        data_type: varchar
        config: {meta: {share: plain}}
        description: The setting currency.
      - name: least_weekly_core_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The setting advice_cpu_core_hours, which a published copy has nowhere else.
      - name: least_failures
        data_type: double
        config: {meta: {share: plain}}
        description: The setting advice_failures, likewise.
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
