models:
  - name: int_slurm__hosts
    description: One row per distinct list of several hosts, expanded. A list past the cap has no hosts.
    columns:
      - name: node_list
        description: The list as written.
        data_tests: [unique, not_null]
