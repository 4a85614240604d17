models:
  - name: int_pbs__placements
    description: One row per distinct exec_host and exec_vnode, with its hosts, cores and GPUs.
    columns:
      - name: placement_id
        description: Joins a record to its placement.
        data_tests: [unique, not_null]
