models:
  - name: fct_queue_hourly
    description: >-
      One row per queue and hour in which one of its jobs ran or waited, with exact peaks. An idle hour has no row, so
      a mean over these rows is too high. Peaks of different queues do not add up.
    config:
      materialized: portable_view
    data_tests:
      - unique_together: {arguments: {columns: [cluster, queue_key, hour]}}
    columns:
      - name: hour
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: The hour's start. Hours are counted from midnight in the reporting zone.
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: Its day in the reporting zone.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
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
      - {name: hour_seconds, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_running_jobs, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_running_jobs, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_cores, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_cores, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_gpus, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_gpus, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_memory_gib, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_memory_gib, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_queued_jobs, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_queued_jobs, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_queued_cores, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_queued_cores, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_queued_gpus, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: mean_queued_gpus, data_type: double, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_running_jobs_at, data_type: timestamptz, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_cores_at, data_type: timestamptz, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
      - {name: peak_gpus_at, data_type: timestamptz, description: As in fct_cluster_hourly., config: {meta: {share: plain}}}
