models:
  - name: fct_run_charge
    description: >-
      What each run costs on each day, by today's rates and membership: the runs behind the lines of
      fct_charge_daily.
    config:
      materialized: portable_view
      meta: {share_as_view: true, refresh_by: job}
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date, department_key, pi_key, resource, rate, reason, refund_line]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of use in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: '{{ doc("department") }}'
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
        description: One of core_hour, gpu_hour, memory_gib_hour, node_hour and service_unit.
      - name: rate
        data_type: decimal(18, 9)
        config: {meta: {share: plain}}
        description: >-
          The price of one such hour or unit. 0 also where the price of a node-hour or service unit takes it in. NULL if
          the rates file gives none, or if the quantity is a guess or unknown.
      - name: quantity
        data_type: decimal(24, 9)
        config: {meta: {share: never, only_here: true}}
        description: >-
          The payer's share of the hours or service units, below 0 for a refund. NULL if unknown.
          Its unit is that of resource, so a plain sum means nothing, and no copy has it.
      - name: amount
        data_type: decimal(24, 6)
        config: {meta: {share: plain}}
        description: Quantity times rate, not rounded to cents. NULL with no rate.
      - name: outcome
        data_type: varchar
        config: {meta: {share: plain}}
        description: How the run ended.
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The group in the log, or else the membership file's.
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("qos") }}'
      - name: gpu_type
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("gpu_type") }}'
      - name: person
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("person") }}'
        data_tests:
          - relationships: {arguments: {to: ref('dim_person'), field: person}}
      - name: pi_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("pi_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_pi'), field: pi_key}}
      - name: pi
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("pi") }}'
      - name: department_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("department_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_department'), field: department_key}}
      - name: is_adjustment
        data_type: boolean
        config: {meta: {share: plain}}
        description: '{{ doc("is_adjustment") }}'
      - name: reason
        data_type: varchar
        config: {meta: {share: identifying}}
        description: '{{ doc("reason") }}'
      - name: refund_line
        data_type: bigint
        config: {meta: {share: plain}}
        description: The line of the adjustments file that gives it back. NULL on other rows.
      - name: currency
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("currency") }}'
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
      - name: core_hours
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: '{{ doc("charged_core_hours") }}'
      - name: gpu_hours
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: '{{ doc("charged_gpu_hours") }}'
      - name: memory_gib_hours
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: '{{ doc("charged_memory_gib_hours") }}'
      - name: node_hours
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: '{{ doc("charged_node_hours") }}'
      - name: service_units
        data_type: decimal(24, 9)
        config: {meta: {share: plain}}
        description: '{{ doc("charged_service_units") }}'
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}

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
      - {input: ref('fct_refund_daily'), rows: []}
      - {input: ref('dim_user'), rows: []}
      - {input: ref('dim_queue'), rows: []}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.014, valid_from: 2024-01-01, valid_to: 2024-06-30}
          - {cluster: a, core_hour: 0.02, memory_gib_hour: 0.001, valid_from: 2024-07-01, valid_to: 2024-12-31}
    expect:
      rows:
        - {date: 2024-06-30, resource: core_hour, quantity: 2, amount: 0.028}
        - {date: 2024-07-01, resource: core_hour, quantity: 0.5, amount: 0.01}
        - {date: 2024-07-01, resource: memory_gib_hour, quantity: 2.5, amount: 0.0025}
