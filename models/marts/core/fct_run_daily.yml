models:
  - name: fct_run_daily
    description: >-
      One row per run and day on which it ran, or on which its job is counted. fct_usage_daily is its sum. Use it
      to split days by what only a run has, such as its outcome or size.
    config:
      materialized: portable_view
      meta: {share_as_view: true, refresh_by: job}
    data_tests:
      - unique_together: {arguments: {columns: [run_key, date]}}
    columns:
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - {name: scheduler, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: project, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: outcome, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_type, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: nodes, data_type: integer, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: size_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: gpu_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wall_time_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: wait_bucket, data_type: varchar, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: failed_start_host, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: sole_host_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: job_number, data_type: bigint, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: started_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - {name: ended_at, data_type: timestamptz, description: As in fct_job_run., config: {meta: {share: plain}}}
      - name: submit_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: start_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: end_date
        data_type: date
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone. NULL where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: is_running
        data_type: boolean
        config: {meta: {share: plain}}
        description: False on a day on which its job was only submitted, or only ended.
      - name: core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of allocated core time. NULL if unknown or not running, as are the next five.
      - name: gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of allocated GPU time.
      - name: cpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of consumed CPU time.
      - name: wall_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of wall time.
      - name: node_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of nodes times wall time.
      - name: memory_gib_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of requested memory times wall time.
      - name: guessed_gpu_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of gpu_seconds whose count of GPUs is a guess, and which has no price. NULL if none is.
      - name: service_units
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of service units.
      - name: energy_joules
        data_type: double
        config: {meta: {share: plain}}
        description: The day's share of measured energy.
      - name: jobs_submitted
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on the day on which a first attempt was submitted, else 0."
      - name: jobs_started
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on the day on which the job first started, else 0."
      - name: jobs_ended
        data_type: integer
        config: {meta: {share: plain}}
        description: "1 on the day on which a last attempt ended, else 0."
      - name: wait_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The run's whole wait, on the day on which it started.
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}

unit_tests:
  - name: short_and_long_days_take_their_true_share
    model: fct_run_daily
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
    model: fct_run_daily
    given:
      - input: ref('fct_job_run')
        rows:
          - {attempt: 1, is_first_start: false, is_last_attempt: false, submit_date: 2024-01-01}
          - {attempt: 2, is_first_start: true, is_last_attempt: false,
             submit_date: 2024-01-01, start_date: 2024-01-02, end_date: 2024-01-02}
          - {attempt: 3, is_first_start: false, is_last_attempt: true,
             submit_date: 2024-01-02, start_date: 2024-01-03, end_date: 2024-01-03}
    expect:
      rows:
        - {date: 2024-01-01, jobs_submitted: 1, jobs_started: 0, jobs_ended: 0}
        - {date: 2024-01-02, jobs_submitted: 0, jobs_started: 1, jobs_ended: 0}
        - {date: 2024-01-03, jobs_submitted: 0, jobs_started: 0, jobs_ended: 1}
  - name: a_day_starts_at_the_first_of_two_midnights
    model: fct_run_daily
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
