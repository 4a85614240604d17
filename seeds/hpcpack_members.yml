seeds:
  - name: hpcpack_members
    description: >-
      Every documented member of StorePropertyIds and ISchedulerJobCounters, with each column that holds it,
      or the reason why it has no value.
    data_tests:
      - unique_together: {arguments: {columns: [interface, member, table_name]}}
