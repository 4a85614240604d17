models:
  - name: fct_host_usage_daily
    description: The amounts of fct_usage_daily, by day, cluster and host. A run on several hosts is shared among them.
    config:
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, host_name]}}
    columns:
      - {name: date, data_type: date, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: cluster, data_type: varchar, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: host_name, data_type: varchar, description: NULL for runs whose hosts are not logged., config: {meta: {share: scrubbed}}}
      - {name: core_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: gpu_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: cpu_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: wall_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: node_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: memory_gib_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: guessed_gpu_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: service_units, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: jobs_submitted, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: jobs_started, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: jobs_ended, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
      - {name: wait_seconds, data_type: double, description: As in fct_usage_daily., config: {meta: {share: plain}}}
