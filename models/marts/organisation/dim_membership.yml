models:
  - name: dim_membership
    description: >-
      The bridge from usage to its payers, which usage, charges and grants all go by. Each login and account of each
      cluster has at least one row for each day, and their shares total 1. Join usage on the three names, NULL included,
      on its date, and where is_by_group on logged_group too. fct_org_usage_daily has that join made.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, user_name, account, logged_group, valid_from, department_key, pi_key]}}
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
      - name: logged_group
        data_type: varchar
        config: {meta: {share: group}}
        description: The group in the log, if is_by_group.
      - name: is_by_group
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on all rows if the membership file has a row for a group alone.
      - name: folded_account
        data_type: varchar
        config: {meta: {share: account}}
        description: The account in lower case, as dim_rate has it.
      - name: valid_from
        data_type: date
        config: {meta: {share: plain}}
        description: The first day, or 0001-01-01. NULL on the row for usage that has no date.
      - name: valid_to
        data_type: date
        config: {meta: {share: plain}}
        description: The last day, or 9999-12-31. NULL likewise.
      - name: department_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("department_key") }}'
        data_tests:
          - relationships: {arguments: {to: ref('dim_department'), field: department_key}}
      - name: department
        data_type: varchar
        config: {meta: {share: unit}}
        description: '{{ doc("department") }}'
      - name: pi_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("pi_key") }}'
        data_tests:
          - relationships: {arguments: {to: ref('dim_pi'), field: pi_key}}
      - name: pi
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("pi") }}'
      - name: share
        data_type: double
        config: {meta: {share: plain}}
        description: The payer's share of the usage.
        constraints: [{type: not_null}]
      - name: is_main
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on one row of each day, that of the largest share. Use it to join without splitting.
        constraints: [{type: not_null}]
      - name: person
        data_type: varchar
        config: {meta: {share: user}}
        description: '{{ doc("person") }}'
      - name: group_name
        data_type: varchar
        config: {meta: {share: group}}
        description: The group to use where the log has none.
