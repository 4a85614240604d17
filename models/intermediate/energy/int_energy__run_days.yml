models:
  - name: int_energy__run_days
    description: The rows of fct_run_energy that the daily marts add up.
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date]}}
