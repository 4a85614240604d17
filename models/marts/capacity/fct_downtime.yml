models:
  - name: fct_downtime
    description: The outages, cut at midnight and wherever another begins or ends, so that no two rows of a cluster overlap.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, started_at]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
      - name: started_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the stretch began.
      - name: ended_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When it ended.
      - name: core_share
        data_type: double
        config: {meta: {share: plain}}
        description: The share of the cluster's cores that was down.
      - name: gpu_share
        data_type: double
        config: {meta: {share: plain}}
        description: The share of its GPUs that was down.
