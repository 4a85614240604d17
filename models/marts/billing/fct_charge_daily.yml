models:
  - name: fct_charge_daily
    description: >-
      The bill, by day. Closed months stand as they were frozen, and whatever has changed for them since is a
      correction on the first day of the next open month. Any sum of amounts agrees with the statements to the
      cent.
    config:
      materialized: portable_view
    data_tests:
      - unique_together: {arguments: {columns: [date, usage_month, cluster, department, user_name, account, queue_name, resource, rate]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day on which it is billed. NULL, with no rate, where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: usage_month
        data_type: date
        config: {meta: {share: plain}}
        description: The first day of the month in which the hours were used.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
      - name: department
        data_type: varchar
        config: {meta: {share: plain}}
        description: Who pays. NULL if no row of the membership file applies.
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("queue_name") }}'
      - name: resource
        data_type: varchar
        config: {meta: {share: plain}}
        description: One of core_hour, gpu_hour and memory_gib_hour.
      - name: rate
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: The price of one such hour. NULL if the rates file gives none, or if the hours are a guess.
      - name: quantity
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: The department's share of the hours.
      - name: amount
        data_type: decimal(18, 2)
        config: {meta: {share: plain}}
        description: >-
          Quantity times rate, rounded so that a month's days add up to the month's own rounded product. NULL with
          no rate.
      - name: is_correction
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if it amends a closed month. Its quantity and amount can then be negative.
      - name: is_closed
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if the month of its date is closed.

unit_tests:
  - name: a_closed_month_stays_and_its_correction_goes_to_the_next_open_one
    model: fct_charge_daily
    given:
      - input: ref('stg_site__statements')
        rows:
          - {month: 2024-01-01}
          - {month: 2024-02-01}
      - input: ref('stg_site__statement_lines')
        rows:
          - {date: 2024-01-10, usage_month: 2024-01-01, cluster: a, quantity: 10, amount: 1}
      - input: ref('int_charges__days')
        rows:
          - {date: 2024-01-10, cluster: a, quantity: 10, amount: 1}
          - {date: 2024-01-20, cluster: a, quantity: 5, amount: 0.5}
          - {date: 2024-03-05, cluster: a, quantity: 20, amount: 2}
    expect:
      rows:
        - {date: 2024-01-10, usage_month: 2024-01-01, quantity: 10, amount: 1, is_correction: false, is_closed: true}
        - {date: 2024-03-01, usage_month: 2024-01-01, quantity: 5, amount: 0.5, is_correction: true, is_closed: false}
        - {date: 2024-03-05, usage_month: 2024-03-01, quantity: 20, amount: 2, is_correction: false, is_closed: false}
