models:
  - name: int_charges__days
    description: >-
      What each day's usage costs by today's records, rates and membership, whether or not its month is closed. Outcomes
      that are not billed are taken off here, and single jobs in int_charges__adjustments.
    config:
      materialized: incremental_mart
      meta: {refresh_by: month}
    data_tests:
      - unique_together:
          arguments:
            columns: [date, cluster, department_key, pi_key, user_name, account, queue_name, resource, rate, reason,
                      job_id, group_name, qos, gpu_type]

unit_tests:
  - name: a_month_is_rounded_once_and_not_day_by_day
    model: int_charges__days
    given:
      - input: ref('fct_billable_daily')
        rows:
          - {date: 2024-01-29, cluster: a, core_hours: 1}
          - {date: 2024-01-30, cluster: a, core_hours: 1}
          - {date: 2024-01-31, cluster: a, core_hours: 1}
          - {date: 2024-02-01, cluster: a, core_hours: 1}
          - {date: 2024-03-01, cluster: b, core_hours: 0.3333333333333333}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.014, valid_from: 2024-01-01, valid_to: 2024-12-31}
          - {cluster: b, core_hour: 0.015, valid_from: 2024-01-01, valid_to: 2024-12-31}
    expect:
      rows:
        # January's running totals are 0.014, 0.028 and 0.042.
        - {date: 2024-01-29, amount: 0.01}
        - {date: 2024-01-30, amount: 0.02}
        - {date: 2024-01-31, amount: 0.01}
        - {date: 2024-02-01, amount: 0.01}
        - {date: 2024-03-01, amount: 0.01}
  - name: a_queues_rate_wins_and_guessed_gpus_have_none
    model: int_charges__days
    given:
      - input: ref('fct_billable_daily')
        rows:
          - {date: 2024-03-01, cluster: a, queue_name: gpu, core_hours: 25, gpu_hours: 3, guessed_gpu_hours: 1}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.1, gpu_hour: 1, valid_from: 2024-01-01, valid_to: 2024-12-31}
          - {cluster: a, queue_name: GPU, core_hour: 0.2, gpu_hour: 3, valid_from: 2024-01-01, valid_to: 2024-12-31}
    expect:
      rows:
        - {resource: core_hour, quantity: 25, amount: 5}
        - {resource: gpu_hour, quantity: 2, amount: 6}
        - {resource: gpu_hour, quantity: 1, amount: null}
