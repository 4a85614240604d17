models:
  - name: dim_person
    description: One row per person who has a run. A login that no site file gives a person is one.
    config:
      materialized: portable_view
    columns:
      - name: person
        data_type: varchar
        config: {meta: {share: user}}
        description: The person's name, or the login.
        data_tests: [unique, not_null]
      - name: logins
        data_type: integer
        config: {meta: {share: plain}}
        description: How many logins they have used.
      - name: first_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("first_seen_date") }}'
      - name: last_seen_date
        data_type: date
        config: {meta: {share: plain}}
        description: '{{ doc("last_seen_date") }}'
