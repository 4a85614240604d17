models:
  - name: int_lsf__hosts
    description: One row per distinct list of execution hosts, with its slots and nodes.
    columns:
      - name: list_id
        description: Joins a record to its hosts.
        data_tests: [unique, not_null]
