macros:
  - name: swf_tables
    description: Creates the scheduler's table in raw.
