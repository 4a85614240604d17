models:
  - name: int_occupancy__days
    description: >-
      Each day's busy time twice, once by host and once by whose runs they were, so that it is worked out only once.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day, sorts_runs: true}
    data_tests:
      - unique_together:
          arguments: {columns: [date, cluster, host_key, user_name, group_name, queue_name, account, qos]}
