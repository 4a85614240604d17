models:
  - name: int_lsf__runs
    description: LSF records in the run shape.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]

unit_tests:
  - name: the_fuller_record_counts_and_memory_is_multiplied_by_its_scope
    model: int_lsf__runs
    given:
      - input: ref('lsf_exit_reasons')
      - input: ref('int_lsf__jobs')
        format: sql
        rows: |
          select *, 4 as slots, 4 as num_processors, 2 as nodes, 5 as system_cpu_seconds, null as job_key,
          null::varchar as cluster, null as job_number, null as array_index, null as job_name, null as user_name,
          null as queue, null as project_name, null::bigint as submit_time, null::bigint as event_time,
          null as exit_code, null as signal, null as gpus, null as host_list, null as max_memory_bytes,
          null as max_swap_bytes, null as run_limit_seconds, null::boolean as has_uncounted_gpus, null as load_id,
          null as line_number
          from (values
              (1, 1, 9, 64, 0, 1000, 50, 'rusage[mem=2G/task]'),
              (2, 1, 3, 64, 0, 1000, 99, ''),
              (3, 2, 9, 32, 5, 1000, 20, 'rusage[mem=3M/host]'),
              (4, 3, 9, 32, 0, null, null, '')
          ) as given (record_id, run_key, tail_length, j_status, exit_info, start_time, user_cpu_seconds, requirements)
    expect:
      rows:
        # 2 GiB for each of 4 tasks, and 3 MiB on each of 2 hosts.
        - {run_key: 1, outcome: completed, cpu_seconds: 55, requested_memory_bytes: 8589934592}
        - {run_key: 2, outcome: timeout, cpu_seconds: 25, requested_memory_bytes: 6291456}
        - {run_key: 3, outcome: cancelled, cpu_seconds: null, requested_memory_bytes: null}
