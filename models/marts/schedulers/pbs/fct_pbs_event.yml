models:
  - name: fct_pbs_event
    description: >-
      One row per PBS job record of any type. A job has several, and each holds only what its line says, so filter
      on record_type. Usage is on E records and on Pro's R records; fct_job_run counts each attempt once.
    config:
      materialized: portable_view  # Stored, it would repeat raw and take more disk than raw does.
      meta: {refresh_by: job}
    columns:
      - name: pbs_event_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the record. The same after any rebuild or reload.
        data_tests: [unique, not_null]
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: record_type
        data_type: varchar
        config: {meta: {share: plain}}
        description: >-
          Q queued, S started, E ended, R requeued, D deleted, A aborted, or another letter. Case matters.
        constraints: [{type: not_null}]
      - name: logged_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: The line's stamp, read in the input zone. In the hour that a clock repeats, the later reading.
      - name: job_id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The number in the job's id. Servers reuse numbers.
        constraints: [{type: not_null}]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The same number, under the name that the other facts use.
        constraints: [{type: not_null}]
      - name: job_array_index
        data_type: bigint
        config: {meta: {share: plain}}
        description: The index of an array member. NULL for other jobs and for array parents.
      - name: is_array_parent
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on records about an array as a whole, which is not a job.
      - name: host
        data_type: varchar
        config: {meta: {share: scrubbed, only_here: true}}
        description: The server in the job's id, else the cluster. For the hosts that ran it, see exec_host.
      - name: queue
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The queue.
      - name: user
        quote: true
        data_type: varchar
        config: {meta: {share: user}}
        description: The login that the job runs as.
      - name: group
        quote: true
        data_type: varchar
        config: {meta: {share: group}}
        description: The Unix group that the job runs as.
      - name: ctime
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the job was created.
      - name: qtime
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it entered this queue.
      - name: start
        quote: true
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When this attempt started.
      - name: end
        quote: true
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When this attempt ended.
      - name: etime
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it became eligible to run. It is not the end.
      - name: exit_status
        data_type: integer
        config: {meta: {share: plain}}
        description: >-
          The script's code, 256 or 10000 plus a signal, or a negative code from the seed pbs_exit_codes.
      - name: session
        data_type: bigint
        config: {meta: {share: plain}}
        description: The Unix session id of the job's first process.
      - name: requestor
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Who asked to delete the job, on D records.
      - name: jobname
        data_type: varchar
        config: {meta: {share: job}}
        description: The name that the user gave the job.
      - name: owner
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Who submitted it and from where, as user@host. TORQUE only.
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: The account string, without its quotes.
      - name: session_id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The value of a session_id key, which no known server writes, else session.
      - name: error_path
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Where standard error went, in the few records that say.
      - name: output_path
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Where standard output went, in the few records that say.
      - name: exec_host
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The hosts and slots as written. fct_job_host has them as rows.
      - name: resources_used_vmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak virtual memory in KiB, rounded down.
      - name: resources_used_mem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak resident memory in KiB, rounded down.
      - name: resources_used_walltime
        data_type: bigint
        config: {meta: {share: plain}}
        description: The server's own elapsed seconds. Pro stops this clock during suspension.
      - name: resources_used_nodes
        data_type: bigint
        config: {meta: {share: plain}}
        description: Distinct hosts in exec_host.
      - name: resources_used_cpus
        data_type: bigint
        config: {meta: {share: plain}}
        description: Cores allocated, from exec_vnode, total_execution_slots or exec_host.
      - name: resources_used_cput
        data_type: bigint
        config: {meta: {share: plain}}
        description: CPU seconds consumed on all cores.
      - name: resource_list_nodes
        data_type: varchar
        config: {meta: {share: identifying}}
        description: "The nodes request as written, such as 2:ppn=8."
      - name: resource_list_procs
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The procs request as written.
      - name: resource_list_neednodes
        data_type: varchar
        config: {meta: {share: identifying}}
        description: TORQUE's working copy of the nodes request.
      - name: resource_list_pcput
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested limit on each process's CPU time, in seconds.
      - name: resource_list_cput
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested limit on the job's CPU time, in seconds.
      - name: resource_list_walltime
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested limit on wall time, in seconds.
      - name: resource_list_ncpus
        data_type: integer
        config: {meta: {share: plain}}
        description: The ncpus request. In TORQUE it can be 1 for a job with more cores.
      - name: resource_list_nodect
        data_type: integer
        config: {meta: {share: plain}}
        description: Nodes requested. In Pro it counts chunks, which can share a host.
      - name: resource_list_mem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory requested for the job in KiB, rounded down.
      - name: resource_list_pmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Memory requested for each process in KiB, rounded down.
      - name: resource_list_vmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Virtual memory requested for the job in KiB, rounded down.
      - name: resource_list_select
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The select request as written.
      - name: resource_list_place
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: "The placement request, such as scatter:excl."
      - name: project
        data_type: varchar
        config: {meta: {share: account}}
        description: Pro's project, as written.
      - name: exec_vnode
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: Pro's allocation by chunk, as written.
      - name: gpus
        data_type: integer
        config: {meta: {share: plain}}
        description: GPUs in exec_vnode, else those requested. NULL on a record that says nothing of resources.
      - name: run_count
        data_type: integer
        config: {meta: {share: plain}}
        description: How many times Pro has started the job.
      - name: eligible_time
        data_type: bigint
        config: {meta: {share: plain}}
        description: Seconds that Pro saw the job wait for resources alone.
      - name: resources_used_cpupercent
        data_type: bigint
        config: {meta: {share: plain}}
        description: Pro's CPU load, 100 for each busy core.
      - name: dialect
        data_type: varchar
        config: {meta: {share: plain}}
        description: Either torque or pro, going by the record's keys. NULL if they do not tell.
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: >-
          Joins fct_job_run, on the records of an attempt that has ended and on the one that deleted a queued job.
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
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
        description: The day of the event in the reporting zone.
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
