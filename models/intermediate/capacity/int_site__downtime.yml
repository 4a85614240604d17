models:
  - name: int_site__downtime
    description: >-
      For each day with an outage, the seconds of a whole outage that would cost the cluster's cores, or GPUs, as
      much.
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster]}}
