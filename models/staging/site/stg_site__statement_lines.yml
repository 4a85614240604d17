models:
  - name: stg_site__statement_lines
    description: The charges of closed months, as they stood then.
    data_tests:
      - unique_together:
          arguments:
            columns: [date, usage_month, cluster, department, department_key, pi_key, user_name, account, queue_name,
                      resource, rate, reason, job_id, group_name, qos, gpu_type]
