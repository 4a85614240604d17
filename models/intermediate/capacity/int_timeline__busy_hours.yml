models:
  - name: int_timeline__busy_hours
    description: >-
      The hours in which a job ran or waited, for each cluster and for each of its queues. Idle hours are left out, so
      that a day depends only on its own runs.
    config:
      materialized: incremental_mart
      meta: {refresh_by: day, sorts_runs: true}
    data_tests:
      - unique_together: {arguments: {columns: [cluster, queue_name, is_whole_cluster, hour]}}

unit_tests:
  - name: a_level_is_carried_on_and_a_run_that_ends_does_not_overlap_the_next
    model: int_timeline__busy_hours
    overrides: {macros: {reporting_zone: "'UTC'"}}
    given:
      - input: ref('fct_job_run')
        rows:
          - {cluster: a, queue_name: q, cores: 6, started_at: "2024-03-01 12:20:00+00", ended_at: "2024-03-01 12:50:00+00",
             start_date: 2024-03-01, end_date: 2024-03-01}
          - {cluster: a, queue_name: q, cores: 12, started_at: "2024-03-01 10:40:00+00", ended_at: "2024-03-01 12:20:00+00",
             start_date: 2024-03-01, end_date: 2024-03-01}
          - {cluster: a, cores: 3, started_at: "2024-03-01 12:10:00+00", ended_at: "2024-03-01 12:30:00+00",
             start_date: 2024-03-01, end_date: 2024-03-01}
    expect:
      rows:
        - {is_whole_cluster: true, queue_name: null, peak_cores: 12, mean_cores: 4, peak_running_jobs: 1}
        - {is_whole_cluster: true, queue_name: null, peak_cores: 12, mean_cores: 12, peak_running_jobs: 1}
        # 12 cores for 20 minutes, 6 for 30 and 3 for 20.
        - {is_whole_cluster: true, queue_name: null, peak_cores: 15, mean_cores: 8, peak_running_jobs: 2}
        - {is_whole_cluster: false, queue_name: q, peak_cores: 12, mean_cores: 4, peak_running_jobs: 1}
        - {is_whole_cluster: false, queue_name: q, peak_cores: 12, mean_cores: 12, peak_running_jobs: 1}
        - {is_whole_cluster: false, queue_name: q, peak_cores: 12, mean_cores: 7, peak_running_jobs: 1}
        - {is_whole_cluster: false, queue_name: null, peak_cores: 3, mean_cores: 1, peak_running_jobs: 1}
