models:
  - name: fct_usage_daily
    description: >-
      One row per day, cluster, user, group, queue and account. Usage is spread over the days that a run covers.
      Every sum equals that of fct_job_run, because what has no known time is booked to a NULL date.
    config:
      meta: {refresh_by: day}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, user_key, group_key, queue_key, account]}}
    columns:
      - name: date
        data_type: date
        description: The day in the reporting zone. NULL where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: user_key
        data_type: bigint
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: user_name
        data_type: varchar
        description: '{{ doc("user_name") }}'
      - name: group_key
        data_type: bigint
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: group_name
        data_type: varchar
        description: '{{ doc("group_name") }}'
      - name: queue_key
        data_type: bigint
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: queue_name
        data_type: varchar
        description: '{{ doc("queue_name") }}'
      - name: account
        data_type: varchar
        description: '{{ doc("account") }}'
      - name: core_seconds
        data_type: double
        description: The day's share of allocated core time. NULL if no run with known usage touches the day.
      - name: gpu_seconds
        data_type: double
        description: The day's share of allocated GPU time. NULL likewise.
      - name: cpu_seconds
        data_type: double
        description: The day's share of consumed CPU time, taken as even over each run. NULL likewise.
      - name: jobs_submitted
        data_type: bigint
        description: >-
          Jobs whose first attempt was submitted that day. A job appears only once an attempt of it has ended.
        constraints: [{type: not_null}]
      - name: jobs_started
        data_type: bigint
        description: Jobs that first started that day.
        constraints: [{type: not_null}]
      - name: jobs_ended
        data_type: bigint
        description: Jobs whose last attempt ended that day.
        constraints: [{type: not_null}]
      - name: wait_seconds
        data_type: double
        description: The whole wait of the runs that started that day. NULL if none did.

unit_tests:
  - name: short_and_long_days_take_their_true_share
    model: fct_usage_daily
    overrides: {macros: {reporting_zone: "'Europe/Paris'"}}
    given:
      - input: ref('fct_job_run')
        rows:
          # One core from noon on Saturday to noon on Monday, across each change of the clock.
          - {started_at: "2024-03-30 11:00:00+00", ended_at: "2024-04-01 10:00:00+00", core_seconds: 169200,
             start_date: 2024-03-30, end_date: 2024-04-01}
          - {started_at: "2024-10-26 10:00:00+00", ended_at: "2024-10-28 11:00:00+00", core_seconds: 176400,
             start_date: 2024-10-26, end_date: 2024-10-28}
    expect:
      rows:
        - {date: 2024-03-30, core_seconds: 43200}
        - {date: 2024-03-31, core_seconds: 82800}
        - {date: 2024-04-01, core_seconds: 43200}
        - {date: 2024-10-26, core_seconds: 43200}
        - {date: 2024-10-27, core_seconds: 90000}
        - {date: 2024-10-28, core_seconds: 43200}
  - name: a_job_is_counted_by_its_first_and_last_attempts
    model: fct_usage_daily
    given:
      - input: ref('fct_job_run')
        rows:
          - {attempt: 1, submit_date: 2024-01-01}
          - {attempt: 2, is_first_start: true, submit_date: 2024-01-01, start_date: 2024-01-02, end_date: 2024-01-02}
          - {attempt: 3, is_last_attempt: true, submit_date: 2024-01-02, start_date: 2024-01-03, end_date: 2024-01-03}
    expect:
      rows:
        - {date: 2024-01-01, jobs_submitted: 1, jobs_started: 0, jobs_ended: 0}
        - {date: 2024-01-02, jobs_submitted: 0, jobs_started: 1, jobs_ended: 0}
        - {date: 2024-01-03, jobs_submitted: 0, jobs_started: 0, jobs_ended: 1}
  - name: a_day_starts_at_the_first_of_two_midnights
    model: fct_usage_daily
    overrides: {macros: {reporting_zone: "'America/Havana'"}}
    given:
      - input: ref('fct_job_run')
        rows:
          - {started_at: "2024-11-03 03:00:00+00", ended_at: "2024-11-03 07:00:00+00", core_seconds: 14400,
             start_date: 2024-11-02, end_date: 2024-11-03}
    expect:
      rows:
        - {date: 2024-11-02, core_seconds: 3600}
        - {date: 2024-11-03, core_seconds: 10800}
