models:
  - name: dim_department
    description: >-
      One row for each place that a unit has had in the hierarchy, and one for the unknown department. A department that
      moved has two rows, and a fact's department_key leads to the one of its day. There is a column for each level, and
      at least three. A branch that ends early repeats its last unit, so that every level adds up to the total.
    config:
      # A contract cannot allow for further levels.
      contract: {enforced: false}
      meta: {scheduler: none}
    columns:
      - name: department_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: A hash of the codes of the units from the top down to it. -1 is the unknown department.
        data_tests: [unique, not_null]
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: The unit's latest name, or its code.
      - name: depth
        data_type: integer
        config: {meta: {share: plain}}
        description: Its own level, where 1 is the top.
      - name: level_1
        data_type: varchar
        config: {meta: {share: unit}}
        description: The unit at the top of its branch.
      - name: level_2
        data_type: varchar
        config: {meta: {share: unit}}
        description: The unit below that.
      - name: level_3
        data_type: varchar
        config: {meta: {share: unit}}
        description: The unit below that, and so on.
