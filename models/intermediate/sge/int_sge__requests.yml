models:
  - name: int_sge__requests
    description: >-
      One row per request in each distinct category. The slot range and the queue list are named -pe and -q.
    data_tests:
      - unique_together: {arguments: {columns: [category, scope, is_hard, resource_name]}}

unit_tests:
  - name: a_wish_stays_apart_and_infinity_is_no_number
    model: int_sge__requests
    given:
      - input: ref('stg_sge__records')
        rows:
          - {category: "-l h_rt=1::,h_vmem=infinity,s_vmem=1.5k -soft -l h_rt=60"}
    expect:
      rows:
        - {resource_name: h_rt, is_hard: true, amount: 3600, is_unlimited: false}
        - {resource_name: h_vmem, is_hard: true, amount: null, is_unlimited: true}
        - {resource_name: s_vmem, is_hard: true, amount: 1500, is_unlimited: false}
        - {resource_name: h_rt, is_hard: false, amount: 60, is_unlimited: false}
