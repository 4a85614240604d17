models:
  - name: int_timeline__busy_hours
    description: >-
      The hours of fct_cluster_hourly in which a job ran or waited. Idle hours are left out, so that a day depends
      only on its own runs.
    config:
      materialized: incremental_mart
      contract: {enforced: true}
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, hour]}}
    columns:
      - {name: date, data_type: date}
      - {name: hour, data_type: timestamptz}
      - {name: cluster, data_type: varchar}
      - {name: peak_running_jobs, data_type: double}
      - {name: mean_running_jobs, data_type: double}
      - {name: peak_cores, data_type: double}
      - {name: mean_cores, data_type: double}
      - {name: peak_gpus, data_type: double}
      - {name: mean_gpus, data_type: double}
      - {name: peak_memory_gib, data_type: double}
      - {name: mean_memory_gib, data_type: double}
      - {name: peak_queued_jobs, data_type: double}
      - {name: mean_queued_jobs, data_type: double}
      - {name: peak_queued_cores, data_type: double}
      - {name: mean_queued_cores, data_type: double}
      - {name: peak_queued_gpus, data_type: double}
      - {name: mean_queued_gpus, data_type: double}
      - {name: peak_running_jobs_at, data_type: timestamptz}
      - {name: peak_cores_at, data_type: timestamptz}
      - {name: peak_gpus_at, data_type: timestamptz}
