models:
  - name: fct_job_run
    description: >-
      One row per attempt of a job or array task that has ended, or per job that ended without starting, from every
      scheduler. Sum usage over all rows, and count jobs where is_last_attempt. Array parents and parallel
      sub-tasks are folded in once. Running jobs are not here yet.
    config:
      meta: {refresh_by: job, dates: [submit_date, start_date, end_date]}
    columns:
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Identifies the run. The same after any rebuild.
        data_tests: [unique, not_null]
      - name: job_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Shared by the attempts of one job or array task, and by no other job that reuses its id.
        constraints: [{type: not_null}]
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: scheduler
        data_type: varchar
        config: {meta: {share: plain}}
        description: The scheduler that ran it, by its name for --input-format.
        constraints: [{type: not_null}]
      - name: job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The scheduler's job id, without server or array index.
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
        constraints: [{type: not_null}]
      - name: array_index
        data_type: bigint
        config: {meta: {share: plain}}
        description: The index of an array task. NULL for any other job.
      - name: job_name
        data_type: varchar
        config: {meta: {share: job}}
        description: The name that the user gave the job.
      - name: attempt
        data_type: integer
        config: {meta: {share: plain}}
        description: The run's place among the loaded attempts of its job, from 1.
        constraints: [{type: not_null}]
      - name: is_last_attempt
        data_type: boolean
        config: {meta: {share: plain}}
        description: >-
          True on exactly one run of each job. If its outcome is requeued, the next attempt has not been logged
          yet.
        constraints: [{type: not_null}]
      - name: is_first_start
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on the first attempt of a job that started.
        constraints: [{type: not_null}]
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: '{{ doc("group_name") }}'
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("queue_name") }}'
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: project
        data_type: varchar
        config: {meta: {share: account}}
        description: The scheduler's project, where it has projects beside accounts.
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("qos") }}'
      - name: submitted_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the job was submitted. Some schedulers reset it when they requeue a job.
      - name: queued_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: The later of submission and the previous attempt's end. NULL where no wait follows from the log.
      - name: eligible_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When holds and dependencies let the job run. NULL where the scheduler does not record it.
      - name: started_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the run started. NULL if it never ran, or if the time is lost or impossible.
      - name: ended_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the run ended, or the queued job was deleted. NULL for a failed start that has no time.
      - name: submit_date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of submitted_at in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: start_date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of started_at in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: end_date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of ended_at in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: outcome
        data_type: varchar
        config: {meta: {share: plain}}
        description: >-
          One of completed, failed, cancelled, timeout, out_of_memory, node_failure, preempted, requeued and
          unknown.
        constraints: [{type: not_null}]
        data_tests:
          - accepted_values:
              arguments:
                values:
                  [completed, failed, cancelled, timeout, out_of_memory, node_failure, preempted, requeued, unknown]
      - name: end_reason
        data_type: varchar
        config: {meta: {share: plain}}
        description: What the scheduler's own code or record says about the end, if anything.
      - name: exit_code
        data_type: integer
        config: {meta: {share: plain}}
        description: What the job's script returned. NULL if a signal or the scheduler ended it.
      - name: signal
        data_type: integer
        config: {meta: {share: plain}}
        description: The signal that killed the job, where the scheduler says that one did.
      - name: cores
        data_type: integer
        config: {meta: {share: plain}}
        description: Cores or slots allocated, or their mean or peak where they vary. NULL if it never ran.
      - name: nodes
        data_type: integer
        config: {meta: {share: plain}}
        description: Distinct hosts allocated. NULL where the log names only the first host of a parallel job.
      - name: gpus
        data_type: double
        config: {meta: {share: plain}}
        description: GPUs allocated, whether busy or idle. 0 if the job asked for none, and NULL if its request gives no count.
      - name: gpu_type
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("gpu_type") }}'
      - name: host_list
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The known hosts as name*cores, joined by +. fct_job_host has them as rows.
      - name: failed_start_host
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The host on which the job could not be started, where the log names one.
      - name: wall_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The scheduler's own elapsed time, else end minus start. NULL if it never ran.
      - name: wait_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Start minus the later of submission and the previous attempt's end. NULL if it never ran.
      - name: core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Cores allocated times wall time, whether busy or idle, or the scheduler's own integral.
      - name: gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: GPUs allocated times wall time, or the scheduler's own integral.
      - name: service_units
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          The run's weighted hours, by the weights in force on the day of its start, or else by the weight that the
          scheduler logged. NULL with neither, or if something that has a weight is unknown.
      - name: is_estimated
        data_type: boolean
        config: {meta: {share: plain}}
        description: True where the log lacks the run's end or allocation, and core_seconds or gpu_seconds is inferred.
        constraints: [{type: not_null}]
      - name: is_gpu_count_guessed
        data_type: boolean
        config: {meta: {share: plain}}
        description: >-
          True where a GPU request could count per job or per slot, and gpu_request is not set. The run's
          GPU hours then have no price.
        constraints: [{type: not_null}]
      - name: cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: CPU time consumed on all cores.
      - name: max_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: >-
          Peak memory of the whole run. fct_run_measure.memory_kind says whether it is resident or virtual. NULL if it
          was not sampled.
      - name: max_virtual_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak virtual memory of the whole run. NULL where the scheduler does not record it.
      - name: requested_cores
        data_type: integer
        config: {meta: {share: plain}}
        description: Cores requested. Of a range, the least.
      - name: requested_gpus
        data_type: double
        config: {meta: {share: plain}}
        description: The same as gpus, but also for a job that never started.
      - name: requested_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory requested for the whole run. NULL if none or unlimited.
      - name: requested_wall_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The wall-time limit requested. NULL if none or unlimited.
      - name: size_bucket
        data_type: varchar
        config: {meta: {share: plain}}
        description: The bucket of cores.
      - name: gpu_bucket
        data_type: varchar
        config: {meta: {share: plain}}
        description: The bucket of gpus, rounded up.
      - name: wall_time_bucket
        data_type: varchar
        config: {meta: {share: plain}}
        description: The bucket of wall_seconds.
      - name: wait_bucket
        data_type: varchar
        config: {meta: {share: plain}}
        description: The bucket of wait_seconds.
      - name: data_warning
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: What is impossible or doubtful in the record. NULL for a sound record.
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: '{{ doc("load_id") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("line_number") }}'
        constraints: [{type: not_null}]
      - name: raw_job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The number that an array task or a component has of its own, if the scheduler gives one.
      - name: wait_reason
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The last thing other than priority or resources that kept it waiting, where the log has that.
      - name: priority
        data_type: bigint
        config: {meta: {share: plain}}
        description: The priority that the scheduler worked out for it, where the log has that.
      - name: energy_joules
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          The energy that its nodes drew while it ran, with that of any other job on them. NULL if it was not
          measured.
      - name: concurrent_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The sum of the peaks of its steps that ran at once. NULL unless that is above max_memory_bytes.
      - name: memory_request_form
        data_type: varchar
        config: {meta: {share: plain}}
        description: How the job asks for memory, in the scheduler's terms. NULL if no one figure can replace it.
      - name: core_request_form
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: How the job asks for cores, such as the name of its parallel environment.
      - name: is_memory_per_core
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if its request of memory is written for each core, so that fewer cores get less.
      - name: has_uneven_parts
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it asked for different things on different nodes.
      - name: may_lack_peak
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if a long step has no memory figure, so that max_memory_bytes may be too low.
      - name: size_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: Joins dim_bucket, which gives the order of size_bucket. -1 is the unknown bucket.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: gpu_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: Joins dim_bucket, which gives the order of gpu_bucket. -1 is the unknown bucket.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: wall_time_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: Joins dim_bucket, which gives the order of wall_time_bucket. -1 is the unknown bucket.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: wait_bucket_key
        data_type: bigint
        config: {meta: {share: plain}}
        description: Joins dim_bucket, which gives the order of wait_bucket. -1 is the unknown bucket.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_bucket'), field: bucket_key}}
      - name: sole_host_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The run's host, if the log names exactly one. fct_job_host has the hosts of all runs.
