models:
  - name: int_names__sightings
    description: >-
      The first and last day on which each fact names a user, group, queue or host, in each block of jobs. A row has
      one name at most. With it, the dimensions need not read all history for each load.
    config:
      materialized: incremental_mart
      meta: {refresh_by: block}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, block, user_name, group_name, queue_name, host_name]}}
