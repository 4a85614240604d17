models:
  - name: fct_efficiency_daily
    description: >-
      What `jobmart efficiency` adds up, by day, cluster, user, group, queue, account and QOS. fct_run_measure has the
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
        name: started_runs
        data_type: integer
        description: The day's part of the measure of this name in efficiency.semantic.yml.
        config: {meta: {share: plain}}
      - {<<: *measure, name: held_core_seconds, data_type: double}
      - {<<: *measure, name: measured_cpu_seconds, data_type: double}
      - {<<: *measure, name: core_seconds_with_cpu, data_type: double}
      - {<<: *measure, name: wasted_core_seconds, data_type: double}
      - {<<: *measure, name: doubtful_wasted_core_seconds, data_type: double}
      - {<<: *measure, name: over_cpu, data_type: integer}
      - {<<: *measure, name: peak_gib_seconds, data_type: double}
      - {<<: *measure, name: measured_gib_seconds, data_type: double}
      - {<<: *measure, name: core_seconds_with_memory, data_type: double}
      - {<<: *measure, name: wasted_gib_seconds, data_type: double}
      - {<<: *measure, name: over_memory, data_type: integer}
      - {<<: *measure, name: any_virtual, data_type: integer}
      - {<<: *measure, name: all_virtual, data_type: integer}
      - {<<: *measure, name: wall_seconds_with_limit, data_type: double}
      - {<<: *measure, name: limit_seconds, data_type: double}
      - {<<: *measure, name: core_seconds_with_limit, data_type: double}
      - {<<: *measure, name: timed_out, data_type: integer}
      - {<<: *measure, name: timed_out_core_seconds, data_type: double}
      - {<<: *measure, name: short, data_type: integer}
      - {<<: *measure, name: idle, data_type: integer}
