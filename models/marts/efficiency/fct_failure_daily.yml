models:
  - name: fct_failure_daily
    description: >-
      What `jobmart failures` adds up, by day, cluster, user, group, queue, account and QOS. fct_run_measure has the
      same for each run, under names that are easier to query.
    config:
      meta: {refresh_by: day}
    data_tests:
      - unique_together:
          arguments: {columns: [date, cluster, user_name, group_name, queue_name, account, qos, users_with_failures]}
    columns:
      - {name: date, data_type: date, description: The day to which the runs are booked., config: {meta: {share: plain}}}
      - {name: cluster, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - &measure
        name: tried
        data_type: integer
        description: The day's part of the measure of this name in failures.semantic.yml.
        config: {meta: {share: plain}}
      - {<<: *measure, name: failed, data_type: integer}
      - {<<: *measure, name: ended_by_node_failure, data_type: integer}
      - {<<: *measure, name: ended_by_out_of_memory, data_type: integer}
      - {<<: *measure, name: ended_by_timeout, data_type: integer}
      - {<<: *measure, name: users_with_failures, data_type: varchar, config: {meta: {share: user}}}
      - {<<: *measure, name: failed_after_starting, data_type: integer}
      - {<<: *measure, name: failed_core_seconds, data_type: double}
      - {<<: *measure, name: failed_gpu_seconds, data_type: double}
      - {<<: *measure, name: interrupted, data_type: integer}
      - {<<: *measure, name: interrupted_core_seconds, data_type: double}
