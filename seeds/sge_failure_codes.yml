seeds:
  - name: sge_failure_codes
    description: What each non-zero `failed` code of Grid Engine means, and the outcome that it gives by default.
    config:
      column_types: {failed: integer}
    columns:
      - {name: failed, description: The code., data_tests: [unique, not_null]}
      - {name: is_retried, description: Whether the job stays in the system and may run again.}
