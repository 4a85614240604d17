models:
  - name: int_sge__categories
    description: One row per distinct category, with its hard requests for the whole job as columns.
    columns:
      - name: category
        description: The requests as written.
        data_tests: [unique, not_null]
