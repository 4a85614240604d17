models:
  - name: int_yarn__applications
    description: One row per application, merged from its best readings.
    columns:
      - name: application_key
        description: Identifies the application.
        data_tests: [unique, not_null]
