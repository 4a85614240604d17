macros:
  - name: service_units
    description: >-
      The service units of the run `usage` under its row `weights` of dim_weight. With no such row, they follow the
      weight that the scheduler logged.
  - name: at_least_the_minimum
    description: What a run held over time, as if it had lasted the `min_seconds` of its weights where it was shorter.
    arguments:
      - {name: seconds, description: SQL for how many it held times for how long.}
      - {name: count, description: SQL for how many it held.}
