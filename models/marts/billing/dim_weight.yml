models:
  - name: dim_weight
    description: >-
      The rows of the weights file. Names match the logs' in any letter case.
    config:
      meta: {scheduler: none}
    columns:
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("site_line") }}'
        data_tests: [unique, not_null]
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster, as the file spells it.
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
      - name: valid_from
        data_type: date
        config: {meta: {share: plain}}
        description: The first day on which a run that starts is weighed by it.
      - name: valid_to
        data_type: date
        config: {meta: {share: plain}}
        description: The last such day, or 9999-12-31.
      - name: rule
        data_type: varchar
        config: {meta: {share: plain}}
        description: One of sum, max, max_plus_gpus and logged.
      - name: core
        data_type: double
        config: {meta: {share: plain}}
        description: The weight of a core.
      - name: gpu
        data_type: double
        config: {meta: {share: plain}}
        description: The weight of a GPU.
      - name: memory_gib
        data_type: double
        config: {meta: {share: plain}}
        description: The weight of a requested GiB.
      - name: node
        data_type: double
        config: {meta: {share: plain}}
        description: The weight of a node.
      - name: factor
        data_type: double
        config: {meta: {share: plain}}
        description: What the service units are multiplied by.
      - name: min_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: How long a shorter run counts as.
