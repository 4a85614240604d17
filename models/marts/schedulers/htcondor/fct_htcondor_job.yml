models:
  - name: fct_htcondor_job
    description: One row per job that has left an HTCondor queue, from its last ad.
    config:
      meta: {refresh_by: job, scheduler: htcondor}
    columns:
      - name: htcondor_job_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the GlobalJobId. The same after any rebuild or reload.
        data_tests: [unique, not_null]
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins the last attempt in fct_job_run. NULL for a job that was routed to a copy.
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
        description: The job's id as text, as in fct_job_run.
        constraints: [{type: not_null}]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
        constraints: [{type: not_null}]
      - name: proc_id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The job's place in its submission, from 0. fct_job_run has it as array_index.
      - name: global_job_id
        data_type: varchar
        config: {meta: {share: identifying}}
        description: What tells jobs of different schedds apart.
      - name: job_batch_name
        data_type: varchar
        config: {meta: {share: job}}
        description: The name that the user gave the submission.
      - name: owner
        data_type: varchar
        config: {meta: {share: user}}
        description: Who submitted it.
      - name: acct_group
        data_type: varchar
        config: {meta: {share: group}}
        description: Its accounting group.
      - name: acct_group_user
        data_type: varchar
        config: {meta: {share: user}}
        description: Whom the accounting group books it to, who need not be the owner.
      - name: accounting_group
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The accounting group with that user, as the negotiator sees them.
      - name: project_name
        data_type: varchar
        config: {meta: {share: account}}
        description: Its project, which fct_job_run has as the account.
      - name: job_universe
        data_type: bigint
        config: {meta: {share: plain}}
        description: 5 is vanilla, 7 scheduler, 9 grid, 11 parallel and 12 local.
      - name: job_status
        data_type: bigint
        config: {meta: {share: plain}}
        description: 4 if it exited, with any code, and 3 if it was removed.
      - name: job_prio
        data_type: bigint
        config: {meta: {share: plain}}
        description: Its priority among its owner's jobs.
      - name: dagman_job_id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The ClusterId of the DAGMan that submitted it.
      - name: routed_to_job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The copy that the job router made, which has the usage.
      - name: routed_from_job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: The job of which this is the routed copy.
      - name: submitted_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: QDate.
      - name: first_started_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: JobStartDate.
      - name: last_started_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: JobCurrentStartDate.
      - name: completed_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: CompletionDate. NULL if it was removed.
      - name: entered_status_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: EnteredCurrentStatus, which for a removed job is its removal.
      - name: num_job_starts
        data_type: bigint
        config: {meta: {share: plain}}
        description: How often it was executed.
      - name: num_shadow_starts
        data_type: bigint
        config: {meta: {share: plain}}
        description: How often it was started, counting starts that failed.
      - name: exit_by_signal
        data_type: boolean
        config: {meta: {share: plain}}
        description: Whether a signal ended it.
      - name: exit_code
        data_type: bigint
        config: {meta: {share: plain}}
        description: ExitCode as written.
      - name: exit_signal
        data_type: bigint
        config: {meta: {share: plain}}
        description: ExitSignal as written, which can be from an earlier attempt.
      - name: hold_reason_code
        data_type: bigint
        config: {meta: {share: plain}}
        description: The hold that it was in when it left the queue.
      - name: hold_reason_sub_code
        data_type: bigint
        config: {meta: {share: plain}}
        description: That hold's subcode.
      - name: remote_wall_clock_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The wall time of all attempts.
      - name: last_remote_wall_clock_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: That of the last attempt.
      - name: cumulative_suspension_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of the wall time for which it was suspended.
      - name: cumulative_slot_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Wall time multiplied by the slot's weight, which by default is its cores.
      - name: remote_user_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: User CPU time of the last attempt.
      - name: remote_sys_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: System CPU time of the last attempt.
      - name: cumulative_remote_user_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: User CPU time of all attempts.
      - name: cumulative_remote_sys_cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: System CPU time of all attempts.
      - name: request_cpus
        data_type: double
        config: {meta: {share: plain}}
        description: Cores requested for each slot. NULL for a formula.
      - name: request_gpus
        data_type: double
        config: {meta: {share: plain}}
        description: GPUs requested for each slot. NULL for a formula.
      - name: request_memory_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory requested for each slot. NULL for a formula.
      - name: max_hosts
        data_type: double
        config: {meta: {share: plain}}
        description: The slots that a parallel job asked for.
      - name: cpus_provisioned
        data_type: double
        config: {meta: {share: plain}}
        description: The cores of its last slot.
      - name: gpus_provisioned
        data_type: double
        config: {meta: {share: plain}}
        description: The GPUs of its last slot.
      - name: memory_provisioned_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: The memory of its last slot.
      - name: resident_set_size_bytes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Its peak memory.
      - name: last_remote_host
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Its last slot and host.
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
        description: The day on which it left the queue, in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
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
