models:
  - name: int_charges__adjustments
    description: >-
      What the adjustments file adds to the bill or takes off it, by today's rates and membership. A refund has the
      `date` of use, and is billed on its own.
    config:
      materialized: incremental_mart
    data_tests:
      - unique_together:
          arguments:
            columns: [date, billed_on, cluster, department_key, pi_key, user_name, account, queue_name, resource, rate,
                      reason, job_id, group_name, qos, gpu_type]
