models:
  - name: dim_user
    description: One row per login, across all clusters, and one for the unknown user.
    columns:
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: A hash of the name. -1 is the unknown user.
        data_tests: [unique, not_null]
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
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
