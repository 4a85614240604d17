macros:
  - name: members_match_usage
    description: >-
      Joins `usage`, which has a date, cluster, user_name, group_name and account, to dim_membership as `members`. It
      finds one row for each payer, and always at least one. The helpers' scans read the lines between the file's first
      and last, so those must stay plain SQL.
