models:
  - name: fct_lsf_job
    description: One row per JOB_FINISH record of LSF. A field that the version does not write is NULL.
    config:
      meta: {refresh_by: job, scheduler: lsf}
    columns:
      - name: lsf_job_id
        data_type: bigint
        description: A hash of the cluster and the record. The same after any rebuild or reload.
        data_tests: [unique, not_null]
      - name: run_key
        data_type: bigint
        description: Joins fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: job_id
        data_type: varchar
        description: The job's id as text, as in fct_job_run.
        constraints: [{type: not_null}]
      - name: job_number
        data_type: bigint
        description: '{{ doc("job_number") }}'
        constraints: [{type: not_null}]
      - name: array_index
        data_type: bigint
        description: The index of an array element.
      - name: index_ranges
        data_type: varchar
        description: "The elements that this one record stands for, all killed while pending, as first-last:step."
      - name: version
        data_type: varchar
        description: The version of the record's format, such as 10.108.
      - name: job_name
        data_type: varchar
        description: The name that the user gave the job.
      - name: user_name
        data_type: varchar
        description: '{{ doc("user_name") }}'
      - name: user_id
        data_type: bigint
        description: The user's number.
      - name: queue
        data_type: varchar
        description: The queue.
      - name: project_name
        data_type: varchar
        description: The project, which is the account in fct_job_run.
      - name: charged_saap
        data_type: varchar
        description: The fair-share account that was charged, as a path.
      - name: sla
        data_type: varchar
        description: The service class.
      - name: app
        data_type: varchar
        description: The application profile.
      - name: job_group
        data_type: varchar
        description: The job group. It is no Unix group, which LSF does not log.
      - name: job_description
        data_type: varchar
        description: The user's description.
      - name: submit_time
        data_type: timestamptz
        description: When it was submitted.
      - name: begin_time
        data_type: timestamptz
        description: The time before which it was not to start.
      - name: term_time
        data_type: timestamptz
        description: Its deadline.
      - name: start_time
        data_type: timestamptz
        description: When it started. NULL if it never did.
      - name: event_time
        data_type: timestamptz
        description: When it ended.
      - name: j_status
        data_type: integer
        description: LSF's state bits, 64 for done and 32 for exited.
      - name: exit_status
        data_type: integer
        description: The wait status as written.
      - name: exit_code
        data_type: integer
        description: The code in that status. NULL after a signal, or if it never started.
      - name: signal
        data_type: integer
        description: The signal in that status.
      - name: exit_info
        data_type: integer
        description: Why it ended. The seed lsf_exit_reasons explains the codes.
      - name: num_processors
        data_type: integer
        description: Slots requested, at least.
      - name: max_num_processors
        data_type: integer
        description: Slots requested, at most.
      - name: slots
        data_type: integer
        description: Slots allocated, from the list of hosts. For a resized job, those at its end.
      - name: nodes
        data_type: integer
        description: Distinct hosts in that list.
      - name: host_list
        data_type: varchar
        description: That list as name*slots, joined by +.
      - name: host_factor
        data_type: double
        description: The speed rating of its first host. No figure is scaled by it.
      - name: gpus
        data_type: double
        description: An estimate from the request. 0 if it asks for none, and NULL if it gives no count.
      - name: user_cpu_seconds
        data_type: double
        description: CPU time in user mode.
      - name: system_cpu_seconds
        data_type: double
        description: CPU time in kernel mode.
      - name: max_memory_bytes
        data_type: bigint
        description: Peak resident memory.
      - name: max_swap_bytes
        data_type: bigint
        description: Peak swap.
      - name: average_memory_bytes
        data_type: bigint
        description: Mean resident memory.
      - name: run_limit_seconds
        data_type: bigint
        description: The wall-time limit.
      - name: run_time_seconds
        data_type: bigint
        description: LSF's own time in the run state, which should leave out suspension.
      - name: res_req
        data_type: varchar
        description: The resource requirement as submitted.
      - name: effective_res_req
        data_type: varchar
        description: The requirement after the queue's and the application's were merged in.
      - name: depend_cond
        data_type: varchar
        description: Its dependency condition.
      - name: from_host
        data_type: varchar
        description: The host that it was submitted from.
      - name: cwd
        data_type: varchar
        description: The working directory.
      - name: command
        data_type: varchar
        description: The command or script, with ; for each newline.
      - name: out_file
        data_type: varchar
        description: Where standard output went.
      - name: err_file
        data_type: varchar
        description: Where standard error went.
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: group_key
        data_type: bigint
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: queue_key
        data_type: bigint
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: date
        data_type: date
        description: The day of its end in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: line_number
        data_type: bigint
        description: '{{ doc("line_number") }}'
        constraints: [{type: not_null}]
