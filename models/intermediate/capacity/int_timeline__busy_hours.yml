models:
  - name: int_timeline__busy_hours
    description: >-
      The hours of fct_cluster_hourly in which a job ran or waited. Idle hours are left out, so that a day depends
      only on its own runs.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, hour]}}
