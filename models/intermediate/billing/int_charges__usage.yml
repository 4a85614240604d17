models:
  - name: int_charges__usage
    description: The sum of fct_run_daily by all that can change a price, so that new rates need not read the runs.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day}
    data_tests:
      - unique_together:
          arguments:
            columns: [date, cluster, user_name, group_name, queue_name, account, qos, gpu_type, unbilled_outcome,
                      lacks_nodes, lacks_units]
