macros:
  - name: hourly_levels
    description: >-
      The peaks and means of an hour, from its row `busy` of int_timeline__busy_hours. What the cluster's logs never
      record is NULL, so the columns of dim_cluster must be in scope.
