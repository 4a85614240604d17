models:
  - name: stg_site__statements
    description: One row per closed month.
    data_tests:
      - unique_together: {arguments: {columns: [month]}}
