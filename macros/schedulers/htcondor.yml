macros:
  - name: htcondor_tables
    description: Creates the scheduler's table in raw.
