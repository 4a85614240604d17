models:
  - name: dim_queue
    description: One row per queue of a cluster, and one for the unknown queue.
    columns:
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: A hash of the cluster and the name. -1 is the unknown queue.
        data_tests: [unique, not_null]
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster that it belongs to. NULL for the unknown member.
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The name as the log has it.
        constraints: [{type: not_null}]
      - name: first_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("first_seen_date") }}'
      - name: last_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("last_seen_date") }}'
