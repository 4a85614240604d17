models:
  - name: fct_slurm_job
    description: >-
      One row per Slurm job record, ended or not, merged from every export that has it. Each attempt of a requeued
      job and each size of a resized one is a record. A column that no loaded export carries is NULL.
    config:
      materialized: portable_view
      meta:
        refresh_by: job
        message: >-
          case when cancelled_by_uid = uid then 'cancelled by its owner'
          else 'cancelled by uid ' || cast(cancelled_by_uid as varchar) end
    columns:
      - name: record_key
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster, the id and the submission time.
        data_tests: [unique, not_null]
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run. NULL until the record has ended.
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
        description: The job's id as sacct writes it, such as 8_3 or 35+1. A range of tasks has the array's id, with its own raw id if that differs.
        data_tests: [not_null]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The number that starts the id, which an array's tasks and a job's components share.
        data_tests: [not_null]
      - name: job_id_raw
        data_type: bigint
        config: {meta: {share: plain}}
        description: JobIDRaw, of which each array task and component has its own.
      - name: array_index
        data_type: bigint
        config: {meta: {share: plain}}
        description: The index of an array task.
      - name: array_range
        data_type: varchar
        config: {meta: {share: plain}}
        description: The tasks that this one record stands for, none of which started, such as 1-9%2.
      - name: het_offset
        data_type: integer
        config: {meta: {share: plain}}
        description: The component's number in a heterogeneous job.
      - name: job_name
        data_type: varchar
        config: {meta: {share: job}}
        description: The name that the user gave the job.
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: The login that owns the job, or its number if no export has the name.
      - name: uid
        data_type: bigint
        config: {meta: {share: identifying}}
        description: The user's number.
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The Unix group, or its number if no export has the name.
      - name: gid
        data_type: bigint
        config: {meta: {share: identifying}}
        description: The group's number.
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: The Slurm account that is charged.
      - name: partition
        quote: true
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The partition, which is the queue in fct_job_run. A job that never started can list several.
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The quality of service.
      - name: state
        data_type: varchar
        config: {meta: {share: plain}}
        description: Slurm's state, without "by" and a user.
      - name: is_ended
        data_type: boolean
        config: {meta: {share: plain}}
        description: False while the latest reading is pending, running or suspended, and for a REVOKED placeholder.
        data_tests: [not_null]
      - name: cancelled_by_uid
        data_type: bigint
        config: {meta: {share: identifying}}
        description: The number of the user who cancelled it.
      - name: exit_status
        data_type: integer
        config: {meta: {share: plain}}
        description: The first half of ExitCode. A job that Slurm ended can show 0.
      - name: exit_signal
        data_type: integer
        config: {meta: {share: plain}}
        description: The second half of ExitCode, which is the signal or 0.
      - name: submit_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it was submitted, requeued or resized.
      - name: eligible_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When holds and dependencies let it run.
      - name: end_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it ended.
      - name: start_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: >-
          When it started. After a resize it can be the job's original start, which fct_job_run corrects.
      - name: elapsed_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Slurm's Elapsed, which leaves out suspension.
      - name: suspended_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: How long it was suspended.
      - name: timelimit_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The wall-time limit. NULL if unlimited or the partition's.
      - name: nnodes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Nodes allocated, or requested if it never started.
      - name: ncpus
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPUs allocated, or requested if it never started.
      - name: req_cpus
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPUs requested.
      - name: req_mem
        data_type: varchar
        config: {meta: {share: plain}}
        description: ReqMem as written.
      - name: memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory for the whole job, from AllocTRES, else ReqTRES, else ReqMem.
      - name: gpus
        data_type: integer
        config: {meta: {share: plain}}
        description: GPUs allocated, else requested. 0 also where the site does not track them. NULL for shares of one.
      - name: billing
        data_type: double
        config: {meta: {share: plain}}
        description: The site's weighted rate from AllocTRES, to be multiplied by time.
      - name: req_tres
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The resources requested, as written.
      - name: alloc_tres
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The resources allocated, as written.
      - name: node_list
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The hosts as written. fct_job_host has them as rows.
      - name: steps
        data_type: bigint
        config: {meta: {share: plain}}
        description: How many of its steps are loaded.
      - name: has_partial_steps
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if some of its steps are known to be absent or unmeasured, so its usage here may be too low.
      - name: total_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: CPU time of its steps, even where fct_job_run leaves it out. NULL if it was not measured.
      - name: user_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that in user mode.
      - name: system_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that in kernel mode.
      - name: peak_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The largest peak_memory_bytes of its steps.
      - name: consumed_energy_joules
        data_type: bigint
        config: {meta: {share: plain}}
        description: Energy used. NULL if it was not measured.
      - name: route
        data_type: varchar
        config: {meta: {share: plain}}
        description: The best export that it came from, which is sacct, json or jobcomp.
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
        description: The day of its end, else of its start or submission, in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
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
