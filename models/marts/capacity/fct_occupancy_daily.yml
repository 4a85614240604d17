models:
  - name: fct_occupancy_daily
    description: fct_host_occupancy, summed by day, cluster, user, group, queue, account and QOS.
    config:
      materialized: portable_view
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, user_name, group_name, queue_name, account, qos]}}
    columns:
      - {name: date, data_type: date, description: The day in the reporting zone., config: {meta: {share: plain}}}
      - {name: cluster, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: busy_node_seconds, data_type: double, description: These runs' part of their hosts' busy time., config: {meta: {share: plain}}}
