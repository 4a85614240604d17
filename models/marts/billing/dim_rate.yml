models:
  - name: dim_rate
    description: >-
      The rows of the rates file, cut so that those for the same usage do not overlap. Names match the logs'
      in any letter case.
    config:
      meta: {scheduler: none}
    columns:
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster, as the file spells it.
        constraints: [{type: not_null}]
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The queue. NULL for any.
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The QOS. NULL for any.
      - name: gpu_type
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The kind of GPU. NULL for any, and for runs with none.
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: The account, in lower case. NULL for any.
      - name: valid_from
        data_type: date
        config: {meta: {share: plain}}
        description: The first day.
        constraints: [{type: not_null}]
      - name: valid_to
        data_type: date
        config: {meta: {share: plain}}
        description: The last day, or 9999-12-31.
        constraints: [{type: not_null}]
      - name: core_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one core for an hour.
      - name: gpu_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one GPU for an hour.
      - name: memory_gib_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one requested GiB for an hour.
      - name: node_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one node for an hour.
      - name: service_unit
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one service unit.
      - name: currency
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("currency") }}'
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("site_line") }}'
        data_tests: [unique, not_null]
