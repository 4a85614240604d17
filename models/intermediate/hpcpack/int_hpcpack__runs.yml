models:
  - name: int_hpcpack__runs
    description: Ended HPC Pack job runs in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]

unit_tests:
  - name: allocations_give_the_core_time_unless_they_are_open
    model: int_hpcpack__runs
    given:
      - input: ref('int_hpcpack__allocations')
        format: sql
        rows: |
          select *, null as nodes, null::varchar as host_list, null::timestamptz as first_start_time
          from (values
              (1, 700, 8, false),
              (2, 300, 4, true)
          ) as given (job_run_key, core_seconds, peak_cores, has_open_rows)
      - input: ref('int_hpcpack__jobs')
        format: sql
        rows: |
          select *, true as has_ended, 100 as wall_seconds, null as job_key, null as cluster, null as job_number,
          null as name, null as user_name, null as template, null as project, null as submit_time,
          null::timestamptz as start_time, null::timestamptz as end_time, null::varchar as allocated_cores,
          null::varchar as allocated_nodes, null::varchar as unit_type, null as min_cores, null as total_core_count,
          null as cpu_seconds, null::boolean as is_past_calendar, null::boolean as is_unit_inferred, null as load_id,
          null as line_number
          from (values
              (1, 'Finished', 650000, 'milliseconds', null, 'Batch'),
              (2, 'Failed', 400000, 'milliseconds', null, 'Batch'),
              -- With no allocation, 600 core-seconds in 100 seconds are 6 cores. It was canceled at its limit.
              (3, 'Canceled', 600000000, 'microseconds', 100, 'Batch'),
              (4, 'Finished', 100000, 'milliseconds', null, 'Admin')
          ) as given (job_run_key, state, history_runtime, runtime_unit, runtime_seconds, job_type)
    expect:
      rows:
        - {run_key: 1, outcome: completed, cores: 8, integral_core_seconds: 700}
        - {run_key: 2, outcome: failed, cores: 4, integral_core_seconds: 400}
        - {run_key: 3, outcome: timeout, cores: 6, integral_core_seconds: 600}
        - {run_key: 4, outcome: completed, cores: null, integral_core_seconds: 0}
