models:
  - name: fct_sge_event
    description: >-
      One row per Grid Engine accounting record: an attempt of a job or array task, or one sub-task of a parallel
      job. Sub-tasks repeat the whole job's slots, so take slot time from fct_job_run. The pieces of a reporting
      file are merged. The resource_list_ columns hold hard requests, and memory limits are normally per slot.
    config:
      materialized: portable_view  # Stored, it would repeat raw and take half as much disk again.
      meta:
        refresh_by: job
        steps:
          step: pe_taskid
          exit_code: exit_status
          started_at: start_time * 1000000
          wall_seconds: ru_wallclock
          cpu_seconds: cpu
          max_memory_bytes: maxvmem
          hosts: hostname
    columns:
      - name: sge_event_id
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
      - name: qname
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The cluster queue.
      - name: hostname
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The host of this record. A parallel job may have used others.
      - name: group
        quote: true
        data_type: varchar
        config: {meta: {share: group}}
        description: The Unix group.
      - name: owner
        data_type: varchar
        config: {meta: {share: user, only_here: true}}
        description: The login that owns the job.
      - name: job_name
        data_type: varchar
        config: {meta: {share: job}}
        description: The name that the user gave the job.
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
        data_tests: [not_null]
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: priority
        data_type: bigint
        config: {meta: {share: plain}}
        description: The queue's nice value, not the priority given to qsub.
      - name: submission_time
        data_type: double
        config: {meta: {share: plain}}
        description: Submission or last requeue, in epoch seconds with any fraction. NULL if unknown.
      - name: start_time
        data_type: double
        config: {meta: {share: plain}}
        description: The start in epoch seconds with any fraction. NULL if it never started.
      - name: end_time
        data_type: double
        config: {meta: {share: plain}}
        description: The end in epoch seconds with any fraction. NULL if it never started.
      - name: failed
        data_type: integer
        config: {meta: {share: plain}}
        description: >-
          0, or the scheduler's failure code, which the seed sge_failure_codes explains. Some codes are for jobs
          that ran.
      - name: exit_status
        data_type: bigint
        config: {meta: {share: plain}}
        description: What the script returned, or 128 plus the signal that killed it.
      - name: ru_wallclock
        data_type: double
        config: {meta: {share: plain}}
        description: End minus start in seconds, suspension included.
      - name: ru_utime
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: User CPU seconds. It misses children that nobody waited for, so prefer cpu.
      - name: ru_stime
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: System CPU seconds.
      - name: cpu
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: CPU seconds consumed, or reserved if the site sets ACCT_RESERVED_USAGE.
      - name: mem
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: The memory integral in GiB times CPU seconds. It is not a size.
      - name: io
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: GiB read and written, cache included.
      - name: iow
        data_type: decimal(32, 6)
        config: {meta: {share: plain}}
        description: Seconds spent waiting for input and output.
      - name: ru_maxrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak resident memory of the largest process, in KiB on Linux.
      - name: ru_ixrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Integral of shared memory. 0 on Linux.
      - name: ru_ismrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Integral of shared data memory. 0 on Linux.
      - name: ru_idrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Integral of unshared data memory. 0 on Linux.
      - name: ru_isrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Integral of unshared stack memory. 0 on Linux.
      - name: ru_minflt
        data_type: bigint
        config: {meta: {share: plain}}
        description: Page faults served without disk access.
      - name: ru_majflt
        data_type: bigint
        config: {meta: {share: plain}}
        description: Page faults that needed disk access.
      - name: ru_nswap
        data_type: bigint
        config: {meta: {share: plain}}
        description: Times swapped out.
      - name: ru_inblock
        data_type: bigint
        config: {meta: {share: plain}}
        description: Blocks read.
      - name: ru_oublock
        data_type: bigint
        config: {meta: {share: plain}}
        description: Blocks written.
      - name: ru_msgsnd
        data_type: bigint
        config: {meta: {share: plain}}
        description: Messages sent to other processes.
      - name: ru_msgrcv
        data_type: bigint
        config: {meta: {share: plain}}
        description: Messages received from other processes.
      - name: ru_nsignals
        data_type: bigint
        config: {meta: {share: plain}}
        description: Count of signals that reached it.
      - name: ru_nvcsw
        data_type: bigint
        config: {meta: {share: plain}}
        description: Times it gave up the CPU.
      - name: ru_nivcsw
        data_type: bigint
        config: {meta: {share: plain}}
        description: Times the CPU was taken from it.
      - name: project
        data_type: varchar
        config: {meta: {share: account}}
        description: The job's project. NULL if it has none.
      - name: department
        data_type: varchar
        config: {meta: {share: scrubbed, only_here: true}}
        description: The owner's department in Grid Engine's configuration.
      - name: granted_pe
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The parallel environment granted. NULL for a serial job.
      - name: slots
        data_type: integer
        config: {meta: {share: plain}}
        description: Slots granted to the whole job, on each of its records.
      - name: task_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The array index. NULL if the job is no array.
      - name: category
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The requests as the scheduler summed them up. fct_sge_request has them as rows.
      - name: pe_taskid
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: A sub-task's id, such as 1.node01. NULL on the job's own record.
      - name: maxvmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak virtual memory in bytes. It is sampled, so short jobs can show 0.
      - name: arid
        data_type: bigint
        config: {meta: {share: plain}}
        description: The advance reservation that it ran in.
      - name: ar_submission_time
        data_type: double
        config: {meta: {share: plain}}
        description: When that reservation was made, in epoch seconds.
      - name: resource_list_arch
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Requested architecture, possibly a pattern.
      - name: resource_list_qname
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Queue requested with -l qname. For -q, see requested_queues.
      - name: resource_list_hostname
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Requested host, possibly a pattern.
      - name: resource_list_calendar
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Requested calendar.
      - name: resource_list_tmpdir
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Requested temporary directory.
      - name: resource_list_notify
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested seconds between a warning signal and the kill.
      - name: resource_list_min_cpu_interval
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested seconds between checkpoints.
      - name: resource_list_seq_no
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested queue sequence number.
      - name: resource_list_s_rt
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on wall time in seconds. NULL if not requested or unlimited.
      - name: resource_list_h_rt
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on wall time in seconds. NULL if not requested or unlimited.
      - name: resource_list_s_cpu
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on CPU time in seconds. NULL if not requested or unlimited.
      - name: resource_list_h_cpu
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on CPU time in seconds. NULL if not requested or unlimited.
      - name: resource_list_s_data
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on data segment in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_data
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on data segment in bytes. NULL if not requested or unlimited.
      - name: resource_list_s_stack
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on stack in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_stack
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on stack in bytes. NULL if not requested or unlimited.
      - name: resource_list_s_core
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on core file in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_core
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on core file in bytes. NULL if not requested or unlimited.
      - name: resource_list_s_rss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on resident memory in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_rss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on resident memory in bytes. NULL if not requested or unlimited.
      - name: resource_list_s_vmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on virtual memory in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_vmem
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on virtual memory in bytes. NULL if not requested or unlimited.
      - name: resource_list_s_fsize
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested soft limit on file size in bytes. NULL if not requested or unlimited.
      - name: resource_list_h_fsize
        data_type: bigint
        config: {meta: {share: plain}}
        description: Requested hard limit on file size in bytes. NULL if not requested or unlimited.
      - name: resource_list_slots
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The slot range requested with -pe, such as 2-6.
      - name: requested_queues
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The queues requested with -q, as written.
      - name: unlimited_requests
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The resources requested as INFINITY, joined by commas.
      - name: gpus
        data_type: double
        config: {meta: {share: plain}}
        description: GPUs requested for the whole job. 0 if none, and NULL if the request gives no count.
      - name: job_class
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Univa's job class.
      - name: qdel_info
        data_type: varchar
        config: {meta: {share: identifying}}
        description: Who deleted the job, as user@host. Univa and Open Cluster Scheduler only.
      - name: maxrss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak resident memory in bytes. Univa and Open Cluster Scheduler only.
      - name: maxpss
        data_type: bigint
        config: {meta: {share: plain}}
        description: Peak proportional memory in bytes. Univa and Open Cluster Scheduler only.
      - name: submit_host
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The host that the job was submitted from. Univa only.
      - name: cwd
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The working directory. Univa only.
      - name: submit_cmd
        data_type: varchar
        config: {meta: {share: never}}
        description: The submitting command line. Univa and Open Cluster Scheduler only.
      - name: wallclock
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          The newer writers' own wall time in seconds. It can be a sum over slots, so prefer ru_wallclock.
      - name: ioops
        data_type: bigint
        config: {meta: {share: plain}}
        description: Input and output operations. Univa and Open Cluster Scheduler only.
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run. NULL for a sub-task whose job has no record yet.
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
      - name: host_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("host_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_host'), field: host_key}}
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
