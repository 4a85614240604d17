seeds:
  - name: lsf_exit_reasons
    description: What each exitInfo of LSF means, and the outcome that it gives.
    config:
      column_types: {exit_info: integer}
    columns:
      - {name: exit_info, description: The code., data_tests: [unique, not_null]}
