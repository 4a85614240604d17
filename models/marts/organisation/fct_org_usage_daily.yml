models:
  - name: fct_org_usage_daily
    description: >-
      fct_usage_daily with each row split among its payers, so that every sum is the same in both. Counts of jobs can
      therefore be fractions.
    config:
      materialized: portable_view
      meta: {share_as_view: true, refresh_by: day}
    data_tests:
      - unique_together:
          arguments:
            columns: [date, cluster, user_key, group_key, queue_key, account, qos, pi_key, department_key]
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone. NULL where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: '{{ doc("group_name") }}'
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: queue_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("queue_name") }}'
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: qos
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("qos") }}'
      - {name: core_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: gpu_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: cpu_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: wall_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: node_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: memory_gib_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: guessed_gpu_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: service_units, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: jobs_submitted, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: jobs_started, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: jobs_ended, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
      - {name: wait_seconds, data_type: double, description: The payer's share., config: {meta: {share: plain}}}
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
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: '{{ doc("department") }}'
