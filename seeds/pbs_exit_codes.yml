seeds:
  - name: pbs_exit_codes
    description: The negative exit statuses, which come from the scheduler and differ between TORQUE and Pro.
    config:
      column_types: {exit_status: integer}
    data_tests:
      - unique_together: {arguments: {columns: [dialect, exit_status]}}
