models:
  - name: int_occupancy__stays
    description: The rows of fct_host_occupancy, each with whose run it is.
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date, host_key]}}
