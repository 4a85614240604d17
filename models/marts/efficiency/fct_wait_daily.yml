models:
  - name: fct_wait_daily
    description: >-
      What `jobmart waits` adds up, by day, cluster, user, group, queue, account and QOS. fct_run_measure has the
      same for each run, under names that are easier to query.
    config:
      meta: {refresh_by: day}
    data_tests:
      - unique_together:
          arguments: {columns: [date, cluster, user_name, group_name, queue_name, account, qos]}
    columns:
      - {name: date, data_type: date, description: The day to which the runs are booked., config: {meta: {share: plain}}}
      - {name: cluster, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - &measure
        name: runs_with_a_known_wait
        data_type: integer
        description: The day's part of the measure of this name in waits.semantic.yml.
        config: {meta: {share: plain}}
      - {<<: *measure, name: average_wait_sum, data_type: double}
      - {<<: *measure, name: average_wait_count, data_type: integer}
      - {<<: *measure, name: longest_wait, data_type: double}
      - {<<: *measure, name: runs_with_a_known_eligible_wait, data_type: integer}
      - {<<: *measure, name: average_eligible_wait_sum, data_type: double}
      - {<<: *measure, name: average_eligible_wait_count, data_type: integer}
      - {<<: *measure, name: longest_eligible_wait, data_type: double}
      - {<<: *measure, name: average_expansion_sum, data_type: double}
      - {<<: *measure, name: average_expansion_count, data_type: integer}
      - {<<: *measure, name: expansion_times_node_seconds, data_type: double}
      - {<<: *measure, name: node_seconds_with_expansion, data_type: double}
      - {<<: *measure, name: average_slowdown_sum, data_type: double}
      - {<<: *measure, name: average_slowdown_count, data_type: integer}
      - {<<: *measure, name: cancelled_unstarted, data_type: integer}
