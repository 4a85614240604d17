models:
  - name: fct_run_charge
    description: >-
      What each run costs on each day, by today's rates and membership: the runs behind the lines of
      fct_charge_daily.
    config:
      materialized: portable_view
      meta: {share_as_view: true}
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date, department, resource]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of use in the reporting zone.
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run.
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
        data_type: decimal(24, 6)
        config: {meta: {share: plain}}
        description: Quantity times rate, not rounded to cents. NULL with no rate.
      - name: outcome
        data_type: varchar
        config: {meta: {share: plain}}
        description: How the run ended.

unit_tests:
  - name: a_run_pays_each_days_rate_and_for_memory_only_while_it_has_one
    model: fct_run_charge
    given:
      - input: ref('fct_run_daily')
        rows:
          - {date: 2024-06-30, cluster: a, core_seconds: 7200, memory_gib_seconds: 36000}
          - {date: 2024-07-01, cluster: a, core_seconds: 1800, memory_gib_seconds: 9000}
      - input: ref('dim_membership')
        rows:
          - {cluster: a, share: 1, valid_from: 2024-01-01, valid_to: 2024-12-31}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.014, valid_from: 2024-01-01, valid_to: 2024-06-30}
          - {cluster: a, core_hour: 0.02, memory_gib_hour: 0.001, valid_from: 2024-07-01, valid_to: 2024-12-31}
    expect:
      rows:
        - {date: 2024-06-30, resource: core_hour, quantity: 2, amount: 0.028}
        - {date: 2024-07-01, resource: core_hour, quantity: 0.5, amount: 0.01}
        - {date: 2024-07-01, resource: memory_gib_hour, quantity: 2.5, amount: 0.0025}
