models:
  - name: int_charges__days
    description: >-
      What each day's usage costs by today's records, rates and membership, whether or not its month is closed.
    config:
      materialized: incremental_mart
      contract: {enforced: true}
      meta: {refresh_by: month}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, department, user_name, account, queue_name, resource, rate]}}
    columns:
      - {name: date, data_type: date}
      - {name: cluster, data_type: varchar}
      - {name: department, data_type: varchar}
      - {name: user_name, data_type: varchar}
      - {name: account, data_type: varchar}
      - {name: queue_name, data_type: varchar}
      - {name: resource, data_type: varchar}
      - {name: rate, data_type: "decimal(18, 9)"}
      - {name: quantity, data_type: "decimal(24, 9)"}
      - {name: amount, data_type: "decimal(18, 2)"}
