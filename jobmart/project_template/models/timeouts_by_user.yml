models:
  - name: timeouts_by_user
    description: An example to replace. One row per user whose runs reached their time limit.
    columns:
      - name: user_name
        description: The login.
        data_tests: [unique]
