models:
  - name: fct_allocation_use
    description: >-
      What the holder of some grants used on each day, less refunds, in the unit of those grants. Units differ between
      pools, and one job can count for several pools, so add up within one pool only.
    config:
      materialized: portable_view
    data_tests:
      - unique_together:
          arguments:
            columns: [pool_key, date, cluster]
    columns:
      - name: pool_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: As in dim_allocation.
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of use in the reporting zone.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
      - name: quantity
        data_type: double
        config: {meta: {share: plain}}
        description: How much was used. NULL if none of it is known.
      - name: is_incomplete
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if some of the usage has no service units, or no price, and so is left out.
