models:
  - name: fct_billable_daily
    description: >-
      What each payer used, by all that a price can go by, and beside it, below 0, what is given back. It is as known
      today, whether or not a month is closed. Charges and grants are both worked out from it. Usage whose nodes or
      service units are unknown is in rows of its own.
    config:
      materialized: portable_view
    data_tests:
      - unique_together:
          config: {where: job_id is null}
          arguments:
            columns: [date, cluster, user_name, logged_group, queue_name, account, qos, gpu_type, pi_key, department_key,
                      unbilled_outcome, is_adjustment, node_hours is null, service_units is null]
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day of use in the reporting zone.
      - name: billed_on
        data_type: date
        config: {meta: {share: plain}}
        description: The same day, or the later date of a refund.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The group in the log, or else the membership file's.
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
      - name: gpu_type
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: '{{ doc("gpu_type") }}'
      - name: person
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("person") }}'
      - name: pi_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("pi_key") }}'
      - name: pi
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("pi") }}'
      - name: department_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("department_key") }}'
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: '{{ doc("department") }}'
      - name: logged_group
        data_type: varchar
        config: {meta: {share: group}}
        description: '{{ doc("group_name") }}'
      - name: unbilled_outcome
        data_type: varchar
        config: {meta: {share: plain}}
        description: How the runs ended, if the setting unbilled_outcomes lists that.
      - name: is_adjustment
        data_type: boolean
        config: {meta: {share: plain}}
        description: '{{ doc("is_adjustment") }}'
      - name: reason
        data_type: varchar
        config: {meta: {share: identifying}}
        description: '{{ doc("reason") }}'
      - name: job_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("refunded_job") }}'
      - name: core_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the core-hours.
      - name: gpu_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the GPU-hours.
      - name: guessed_gpu_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the GPU-hours that are a guess.
      - name: memory_gib_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the requested GiB-hours.
      - name: node_hours
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the node-hours.
      - name: service_units
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the service units.
