models:
  - name: int_sge__jobs
    description: One row per attempt under a job number that had a failure, with the job that it is an attempt of.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]

unit_tests:
  - name: a_requeue_chains_and_a_wrapped_number_does_not
    model: int_sge__jobs
    given:
      - input: ref('sge_failure_codes')
      - input: ref('int_sge__events')
        format: sql
        rows: |
          select *, 'a' as cluster, 7 as job_number, null as task_number, null as pe_taskid, 'sim' as job_name
          from (values
              (1, 'ann', 25, 100, 110, 200),
              (2, 'ann', 25, 200, 210, 300),
              (3, 'bob', 0, 300, 310, 400),
              (4, 'ann', 0, 9000000, 9000010, 9000020)
          ) as events (record_id, owner, failed, submission_time, start_time, end_time)
    expect:
      rows:
        - {record_id: 1, job_key: 1}
        - {record_id: 2, job_key: 1}
        - {record_id: 3, job_key: 3}
        - {record_id: 4, job_key: 4}
