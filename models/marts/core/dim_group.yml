models:
  - name: dim_group
    description: One row per Unix group, across all clusters, and one for the unknown group.
    columns:
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: A hash of the name. -1 is the unknown group.
        data_tests: [unique, not_null]
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The name as the log has it.
        constraints: [{type: not_null}]
      - name: first_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("first_seen_date") }}'
      - name: last_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("last_seen_date") }}'
