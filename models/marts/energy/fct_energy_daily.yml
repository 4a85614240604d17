models:
  - name: fct_energy_daily
    description: >-
      One row per day, cluster, user, group, queue, account, QOS and kind of GPU, with the energy of its runs. The
      estimate and the measurement are two views of the same energy, so never add them.
    config:
      meta: {refresh_by: day, joins_laterally: true}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, user_key, group_key, queue_key, account, qos, gpu_type]}}
    columns:
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The day in the reporting zone. NULL where the log has no time.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - {name: user_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: user}}}
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - {name: group_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: group}}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: As in fct_job_run.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - {name: queue_name, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - {name: account, data_type: varchar, description: As in fct_job_run., config: {meta: {share: account}}}
      - {name: qos, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
      - name: core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: Allocated core time.
      - name: estimated_kwh
        data_type: double
        config: {meta: {share: plain}}
        description: The energy by the power file, with the building's overhead. NULL where no row of it fits.
      - name: co2e_kg
        data_type: double
        config: {meta: {share: plain}}
        description: What the estimated energy emitted. NULL where the power file does not say.
      - name: estimated_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of core_seconds that has an estimate.
      - name: core_seconds_without_cpu
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that with no CPU time in the log, whose cores are taken as busy.
      - name: core_seconds_without_memory
        data_type: double
        config: {meta: {share: plain}}
        description: The part of that whose memory is left out, for want of a request or of its watts.
      - name: gpu_seconds_without_watts
        data_type: double
        config: {meta: {share: plain}}
        description: GPU time that the estimate leaves out, because its row of the power file has no gpu_watts.
      - name: kwh_without_co2e
        data_type: double
        config: {meta: {share: plain}}
        description: The part of estimated_kwh that co2e_kg leaves out.
      - name: measured_kwh
        data_type: double
        config: {meta: {share: plain}}
        description: What the scheduler's meters read, without the building's overhead. Never add it to the estimate.
      - name: measured_core_seconds
        data_type: double
        config: {meta: {share: plain}}
        description: The part of core_seconds that was measured.
      - name: shared_node_kwh
        data_type: double
        config: {meta: {share: plain}}
        description: The part of measured_kwh from runs that shared a node, which is too high.
      - {name: gpu_type, data_type: varchar, description: As in fct_job_run., config: {meta: {share: scrubbed}}}
