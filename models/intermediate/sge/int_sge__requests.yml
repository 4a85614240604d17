models:
  - name: int_sge__requests
    description: >-
      One row per request in each distinct category. The slot range and the queue list are named -pe and -q.
    data_tests:
      - unique_together: {arguments: {columns: [category, scope, is_hard, resource_name]}}
