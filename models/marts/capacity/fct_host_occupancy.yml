models:
  - name: fct_host_occupancy
    description: >-
      Each host's busy time on each day, divided at every instant among the runs on it by their cores. Unlike nodes
      times wall time, its sum counts a shared node once.
    config:
      materialized: portable_view
      meta: {share_as_view: true, refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date, host_key]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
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
        description: The run's part of the host's busy time.
