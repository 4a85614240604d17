models:
  - name: fct_slurm_step
    description: >-
      One row per step of a Slurm job. Steps overlap each other and their job, so never add their time or CPUs to
      the job's.
    config:
      materialized: portable_view
      meta:
        refresh_by: job
        steps:
          step: step_id
          name: step_name
          state: state
          exit_code: exit_status
          started_at: start_time
          wall_seconds: elapsed_seconds
          cores: ncpus
          cpu_seconds: total_cpu_seconds
          max_memory_bytes: peak_memory_bytes
          hosts: node_list
    columns:
      - name: step_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Identifies the step.
        data_tests: [unique, not_null]
      - name: record_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_slurm_job. NULL if the job's own row is not loaded.
        data_tests:
          - relationships: {arguments: {to: ref('fct_slurm_job'), field: record_key}}
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run, once the job's record has ended.
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The job's id as sacct writes it, such as 8_3 or 35+1. A range of tasks has its raw id.
        data_tests: [not_null]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The number that starts the id, which an array's tasks and a job's components share.
        data_tests: [not_null]
      - name: step_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The part after the dot, such as batch, extern or 0.
        data_tests: [not_null]
      - name: step_name
        data_type: varchar
        config: {meta: {share: job}}
        description: The step's own name.
      - name: state
        data_type: varchar
        config: {meta: {share: plain}}
        description: The step's state, which can differ from the job's.
      - name: exit_status
        data_type: integer
        config: {meta: {share: plain}}
        description: The first half of ExitCode. A job that Slurm ended can show 0.
      - name: exit_signal
        data_type: integer
        config: {meta: {share: plain}}
        description: The second half of ExitCode, which is the signal or 0.
      - name: start_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it started.
      - name: end_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it ended.
      - name: elapsed_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Its elapsed time.
      - name: nnodes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The nodes that it ran on.
      - name: ncpus
        data_type: bigint
        config: {meta: {share: plain}}
        description: The CPUs that it was given.
      - name: ntasks
        data_type: bigint
        config: {meta: {share: plain}}
        description: Its tasks.
      - name: alloc_tres
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: Its resources, as written.
      - name: node_list
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: Its hosts, as written.
      - name: total_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: CPU time consumed, from whichever column has it. NULL if nothing of the step was measured.
      - name: user_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that in user mode.
      - name: system_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that in kernel mode.
      - name: max_rss_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The sampled peak of its largest task.
      - name: peak_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The sum of its tasks' peaks from TRESUsageInTot, else max_rss_bytes times ntasks, if that is known.
      - name: consumed_energy_joules
        data_type: bigint
        config: {meta: {share: plain}}
        description: Energy used. NULL if it was not measured.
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
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of its end, else of its start, in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: gpu_utilization_percent
        data_type: bigint
        config: {meta: {share: plain}}
        description: gres/gpuutil of TRESUsageInTot, a sample summed over GPUs and tasks. NULL where not gathered.
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: '{{ doc("load_id") }}'
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("line_number") }}'
        data_tests: [not_null]
