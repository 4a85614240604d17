models:
  - name: int_calendar__logged_days
    description: >-
      Every day from the first record of any cluster to the last, less silences of over a year. Days outside it are
      unknown, not idle.
    data_tests:
      - unique_together: {arguments: {columns: [date]}}
