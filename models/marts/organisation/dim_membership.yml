models:
  - name: dim_membership
    description: >-
      Who pays for each login and account of each cluster, with the membership file's precedence applied. Each day
      has at least one row, and its shares total 1. Join usage on the three names, NULL included, and on its date.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, user_name, account, valid_from, department]}}
    columns:
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: user_name
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("user_name") }}'
      - name: account
        data_type: varchar
        config: {meta: {share: account}}
        description: '{{ doc("account") }}'
      - name: valid_from
        data_type: date
        config: {meta: {share: plain}}
        description: The first day, or 0001-01-01. NULL on the row for usage that has no date.
      - name: valid_to
        data_type: date
        config: {meta: {share: plain}}
        description: The last day, or 9999-12-31. NULL likewise.
      - name: department
        data_type: varchar
        config: {meta: {share: plain}}
        description: The department. NULL if no row of the file applies.
      - name: share
        data_type: double
        config: {meta: {share: plain}}
        description: The department's share of the usage.
        constraints: [{type: not_null}]
      - name: is_main
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on one row of each day, that of the largest share. Use it to join without splitting.
        constraints: [{type: not_null}]
      - name: person
        data_type: varchar
        config: {meta: {share: user}}
        description: The person behind the login, or the login if the file names none.
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The group to use where the log has none.
