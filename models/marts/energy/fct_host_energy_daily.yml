models:
  - name: fct_host_energy_daily
    description: The amounts of fct_energy_daily, by day, cluster and host. A run on several hosts is shared among them.
    config:
      meta: {refresh_by: day, joins_laterally: true}
    data_tests:
      - unique_together: {arguments: {columns: [date, cluster, host_name]}}
    columns:
      - {name: date, data_type: date, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: cluster, data_type: varchar, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: host_name, data_type: varchar, description: NULL for runs whose hosts are not logged., config: {meta: {share: scrubbed}}}
      - {name: core_seconds, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: estimated_kwh, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: co2e_kg, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: estimated_core_seconds, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: core_seconds_without_cpu, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: core_seconds_without_memory, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: gpu_seconds_without_watts, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: kwh_without_co2e, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: measured_kwh, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: measured_core_seconds, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
      - {name: shared_node_kwh, data_type: double, description: As in fct_energy_daily., config: {meta: {share: plain}}}
