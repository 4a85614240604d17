models:
  - name: dim_cluster
    description: One row per cluster that has records or a capacity.
    columns:
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster's name. Every fact joins on it.
        data_tests: [unique, not_null]
      - name: scheduler
        data_type: varchar
        config: {meta: {share: plain}}
        description: Its scheduler, or a list of them if it changed scheduler. NULL if it has no records.
      - name: first_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: The first day on which a run was submitted or ran, in the reporting zone.
      - name: last_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: The last day on which a run ran or ended, in the reporting zone.
      - name: records_gpus
        data_type: boolean
        config: {meta: {share: plain}}
        description: Whether any of its runs says how many GPUs it held, if only 0.
      - name: records_memory_requests
        data_type: boolean
        config: {meta: {share: plain}}
        description: Whether any of its runs says how much memory it requested.
