models:
  - name: int_yarn__runs
    description: Ended YARN applications in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]

unit_tests:
  - name: cores_and_gpus_are_means_over_the_time_since_the_launch
    model: int_yarn__runs
    overrides: {macros: {cluster_setting: "null"}}
    given:
      - input: ref('int_yarn__applications')
        format: sql
        rows: |
          select *, 1000000 as started_ms, 1200000 as finished_ms, null::varchar as cluster, null as job_number,
          null as application_id, null as application_name, null as user_name, null as queue_name,
          null::varchar as diagnostics, null as load_id, null as line_number
          from (values
              -- 100 seconds from launch to finish.
              (1, true, 'FINISHED', 'SUCCEEDED', 1100000, 780, [{'name': 'yarn.io/gpu', 'seconds': 150}]),
              (2, true, 'FINISHED', 'FAILED', 1100000, 20, null),
              (3, true, 'KILLED', 'KILLED', 0, 0, null),
              (4, false, 'RUNNING', 'UNDEFINED', 1100000, 500, null)
          ) as given (application_key, has_ended, state, final_status, launch_ms, vcore_seconds, resources)
    expect:
      rows:
        - {run_key: 1, outcome: completed, cores: 8, gpus: 1.5, integral_core_seconds: 780}
        - {run_key: 2, outcome: failed, cores: 1, gpus: null, integral_core_seconds: 20}
        - {run_key: 3, outcome: cancelled, cores: null, gpus: null, integral_core_seconds: null}
