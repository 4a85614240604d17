models:
  - name: int_charges__lines
    description: >-
      The lines of fct_charge_daily, with keys for payers: closed months as frozen, their corrections, and what open
      months owe.
    config:
      materialized: portable_view
    data_tests:
      - unique_together:
          arguments:
            columns: [date, usage_month, cluster, department_key, pi_key, user_name, account, queue_name, resource,
                      rate, reason, job_id, group_name, qos, gpu_type]

unit_tests:
  - name: a_closed_month_stays_and_its_correction_goes_to_the_next_open_one
    model: int_charges__lines
    given:
      - input: ref('stg_site__statements')
        rows:
          - {month: 2024-01-01}
          - {month: 2024-02-01}
      - input: ref('stg_site__statement_lines')
        rows:
          - {date: 2024-01-10, usage_month: 2024-01-01, cluster: a, department_key: -1, pi_key: -1,
             quantity: 10, amount: 1}
      - {input: ref('int_org__units'), rows: []}
      - {input: ref('dim_pi'), rows: []}
      - {input: ref('int_charges__adjustments'), rows: []}
      - input: ref('int_charges__days')
        rows:
          - {date: 2024-01-10, usage_month: 2024-01-01, cluster: a, department_key: -1, pi_key: -1,
             quantity: 10, amount: 1}
          - {date: 2024-01-20, usage_month: 2024-01-01, cluster: a, department_key: -1, pi_key: -1,
             quantity: 5, amount: 0.5}
          - {date: 2024-03-05, usage_month: 2024-03-01, cluster: a, department_key: -1, pi_key: -1,
             quantity: 20, amount: 2}
    expect:
      rows:
        - {date: 2024-01-10, usage_month: 2024-01-01, quantity: 10, amount: 1, is_closed: true}
        - {date: 2024-03-01, usage_month: 2024-01-01, quantity: 5, amount: 0.5, is_closed: false}
        - {date: 2024-03-05, usage_month: 2024-03-01, quantity: 20, amount: 2, is_closed: false}
  - name: a_month_that_told_less_is_not_corrected_for_it
    model: int_charges__lines
    given:
      - input: ref('stg_site__statements')
        rows:
          - {month: 2024-01-01, has_details: false, has_pis: false, has_hierarchy: false}
      - input: ref('stg_site__statement_lines')
        rows:
          - {date: 2024-01-10, usage_month: 2024-01-01, user_name: ann, quantity: 1, rate: 0.01, amount: 0.01}
          - {date: 2024-01-10, usage_month: 2024-01-01, user_name: bob, quantity: 1, rate: 0.01, amount: 0.01}
      - {input: ref('int_org__units'), rows: []}
      - {input: ref('dim_pi'), rows: []}
      - {input: ref('int_charges__adjustments'), rows: []}
      - input: ref('int_charges__days')
        rows:
          # Ann's hour now has two PIs, whose halves are each rounded up. Bob's has one, and a new rate.
          - {date: 2024-01-10, usage_month: 2024-01-01, department_key: -1, user_name: ann, pi_key: 1, qos: low,
             quantity: 0.5, rate: 0.01, amount: 0.01}
          - {date: 2024-01-10, usage_month: 2024-01-01, department_key: -1, user_name: ann, pi_key: 2, qos: low,
             quantity: 0.500000001, rate: 0.01, amount: 0.01}
          - {date: 2024-01-10, usage_month: 2024-01-01, department_key: -1, user_name: bob, pi_key: 2, qos: high,
             quantity: 1, rate: 3, amount: 3}
    expect:
      rows:
        - {date: 2024-01-10, user_name: ann, pi_key: -1, qos: low, amount: 0.01}
        - {date: 2024-01-10, user_name: bob, pi_key: 2, qos: high, amount: 0.01}
        - {date: 2024-02-01, user_name: bob, pi_key: 2, qos: high, amount: -0.01}
        - {date: 2024-02-01, user_name: bob, pi_key: 2, qos: high, amount: 3}
