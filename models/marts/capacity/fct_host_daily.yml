models:
  - name: fct_host_daily
    description: One row per host and day on which a run was on it.
    config:
      materialized: portable_view
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [date, host_key]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: host_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("host_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_host'), field: host_key}}
      - name: busy_node_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The time for which at least one run was on it.
