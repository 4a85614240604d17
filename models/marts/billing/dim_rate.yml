models:
  - name: dim_rate
    description: >-
      The rows of the rates file, cut so that those of one cluster and queue do not overlap. Names match the logs'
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
        description: The queue. NULL for all queues that have no row of their own on the day.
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
        constraints: [{type: not_null}]
      - name: gpu_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one GPU for an hour.
      - name: memory_gib_hour
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one requested GiB for an hour.
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The row's line in the file.
        data_tests: [unique, not_null]
