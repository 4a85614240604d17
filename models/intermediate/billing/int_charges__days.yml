models:
  - name: int_charges__days
    description: >-
      What each day's usage costs by today's records, rates and membership, whether or not its month is closed.
    config:
      materialized: incremental_mart
      meta: {refresh_by: month}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, department, user_name, account, queue_name, resource, rate]}}

unit_tests:
  - name: a_month_is_rounded_once_and_not_day_by_day
    model: int_charges__days
    given:
      - input: ref('fct_usage_daily')
        rows:
          - {date: 2024-01-29, cluster: a, core_seconds: 3600}
          - {date: 2024-01-30, cluster: a, core_seconds: 3600}
          - {date: 2024-01-31, cluster: a, core_seconds: 3600}
          - {date: 2024-02-01, cluster: a, core_seconds: 3600}
      - input: ref('dim_membership')
        rows:
          - {cluster: a, share: 1, valid_from: 2024-01-01, valid_to: 2024-12-31}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.014, valid_from: 2024-01-01, valid_to: 2024-12-31}
    expect:
      rows:
        # January's running totals are 0.014, 0.028 and 0.042.
        - {date: 2024-01-29, amount: 0.01}
        - {date: 2024-01-30, amount: 0.02}
        - {date: 2024-01-31, amount: 0.01}
        - {date: 2024-02-01, amount: 0.01}
  - name: shares_split_the_hours_a_queues_rate_wins_and_guessed_gpus_have_none
    model: int_charges__days
    given:
      - input: ref('fct_usage_daily')
        rows:
          - {date: 2024-03-01, cluster: a, queue_name: gpu,
             core_seconds: 360000, gpu_seconds: 43200, guessed_gpu_seconds: 14400}
      - input: ref('dim_membership')
        rows:
          - {cluster: a, department: art, share: 0.25, valid_from: 2024-01-01, valid_to: 2024-12-31}
          - {cluster: a, department: law, share: 0.75, valid_from: 2024-01-01, valid_to: 2024-12-31}
      - input: ref('dim_rate')
        rows:
          - {cluster: a, core_hour: 0.1, gpu_hour: 1, valid_from: 2024-01-01, valid_to: 2024-12-31}
          - {cluster: a, queue_name: GPU, core_hour: 0.2, gpu_hour: 3, valid_from: 2024-01-01, valid_to: 2024-12-31}
    expect:
      rows:
        # 100 core-hours, and 12 GPU-hours of which 4 are a guess.
        - {department: art, resource: core_hour, quantity: 25, amount: 5}
        - {department: art, resource: gpu_hour, quantity: 2, amount: 6}
        - {department: art, resource: gpu_hour, quantity: 1, amount: null}
        - {department: law, resource: core_hour, quantity: 75, amount: 15}
        - {department: law, resource: gpu_hour, quantity: 6, amount: 18}
        - {department: law, resource: gpu_hour, quantity: 3, amount: null}
