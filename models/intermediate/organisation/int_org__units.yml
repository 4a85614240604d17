models:
  - name: int_org__units
    description: >-
      Each unit's place in the hierarchy on every day, with the `codes` and the names (`levels`) from the top down to it.
      A unit has these rows once for each way in which it can be `written`, in lower case: by its code and by its name.
    config:
      materialized: incremental_mart
      meta: {scheduler: none}
    data_tests:
      - unique_together: {arguments: {columns: [written, valid_from]}}
