models:
  - name: fct_coverage_daily
    description: One row per cluster and day on which records are expected, saying whether they are there.
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster]}}
    config:
      meta: {long_silence_days: 14}  # A shorter stretch without a run can be an idle one.
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: status
        data_type: varchar
        config: {meta: {share: plain}}
        description: >-
          ok; missing if no run ended and there is evidence of a loss, such as absent job numbers; thin if far fewer
          runs than usual ended, or none; outage if a listed outage explains either; quiet if the cluster often ends none.
        constraints: [{type: not_null}]
        data_tests:
          - accepted_values: {arguments: {values: [ok, missing, thin, outage, quiet]}}
      - name: runs_ended
        data_type: bigint
        config: {meta: {share: plain}}
        description: The runs that ended that day, which is when they are logged.
        constraints: [{type: not_null}]
      - name: usual_runs
        data_type: double
        config: {meta: {share: plain}}
        description: The median over the nearest 21 working days, or weekend days, less the empty ones.
      - name: hours_with_ends
        data_type: integer
        config: {meta: {share: plain}}
        description: The hours of the day in which a run ended.
        constraints: [{type: not_null}]
      - name: outage_share
        data_type: double
        config: {meta: {share: plain}}
        description: The share of the day's core time that listed outages took.
        constraints: [{type: not_null}]
      - name: may_be_short
        data_type: boolean
        config: {meta: {share: plain}}
        description: >-
          True if the day is missing, or thin with no proof from the job numbers that it is whole, or so soon before such
          a day or the end of the logs that runs which covered it are likely absent.
        constraints: [{type: not_null}]
