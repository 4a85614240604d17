models:
  - name: int_charges__days
    description: >-
      What each day's usage costs by today's records, rates and membership, whether or not its month is closed.
    config:
      materialized: incremental_mart
      meta: {refresh_by: month}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, department, user_name, account, queue_name, resource, rate]}}
