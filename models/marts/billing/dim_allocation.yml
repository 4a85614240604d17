models:
  - name: dim_allocation
    description: >-
      One row for each grant. `jobmart allocations` works out what is left of it.
    columns:
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("site_line") }}'
        data_tests: [unique, not_null]
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: The account that holds it, if one does.
      - name: pi
        data_type: varchar
        config: {meta: {share: user}}
        description: The PI who holds it, if one does.
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: The unit that holds it for all below it, if one does.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster that it is for. NULL for all.
      - name: unit
        data_type: varchar
        config: {meta: {share: plain}}
        description: One of service_units, core_hours, gpu_hours and money.
      - name: amount
        data_type: decimal(21, 6)
        config: {meta: {share: plain}}
        description: How much is granted, in that unit.
      - name: start_date
        data_type: date
        config: {meta: {share: plain}}
        description: The first day.
      - name: end_date
        data_type: date
        config: {meta: {share: plain}}
        description: The last day.
      - name: pool_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: Shared by the grants of one holder in one unit. It is not unique here, so a join to fct_allocation_use repeats rows.
      - name: currency
        data_type: varchar
        config: {meta: {share: plain}}
        description: The setting `currency`, for a grant of money.
