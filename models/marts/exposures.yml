exposures:
  - name: monthly_report
    label: Monthly and annual reports
    type: dashboard
    description: The page that `jobmart report` writes.
    owner: &owner {name: jobmart}
    depends_on:
      - ref('fct_usage_daily')
      - ref('fct_run_measure')
      - ref('fct_job_host')
      - ref('fct_utilization_daily')
      - ref('fct_queue_utilization_daily')
      - ref('fct_coverage_daily')
      - ref('fct_run_finding')
      - ref('fct_energy_daily')
      - ref('fct_run_energy')
      - ref('fct_charge_daily')
      - ref('dim_membership')
      - ref('dim_bucket')
      - ref('dim_cluster')
      - ref('dim_date')
      - ref('dim_department')
      - ref('fct_allocation_use')
  - name: dashboards
    label: Superset dashboards
    type: dashboard
    description: The bundle that `jobmart dashboards` writes.
    owner: *owner
    depends_on:
      - ref('fct_usage_daily')
      - ref('fct_run_daily')
      - ref('fct_run_measure')
      - ref('fct_utilization_daily')
      - ref('fct_queue_utilization_daily')
      - ref('fct_coverage_daily')
      - ref('fct_energy_daily')
      - ref('fct_charge_daily')
      - ref('fct_allocation_use')
      - ref('dim_membership')
      - ref('dim_department')
  - name: notebook_tour
    type: notebook
    description: notebooks/1-tour.ipynb
    owner: *owner
    depends_on: [ref('fct_job_run'), ref('fct_usage_daily'), ref('fct_load'), ref('dim_cluster'), ref('dim_date')]
  - name: notebook_usage_and_capacity
    type: notebook
    description: notebooks/2-usage-and-capacity.ipynb
    owner: *owner
    depends_on:
      - ref('fct_usage_daily')
      - ref('fct_run_daily')
      - ref('fct_utilization_daily')
      - ref('fct_cluster_hourly')
      - ref('fct_coverage_daily')
  - name: notebook_waiting
    type: notebook
    description: notebooks/3-waiting.ipynb
    owner: *owner
    depends_on: [ref('fct_run_measure'), ref('fct_cluster_hourly'), ref('dim_bucket')]
  - name: notebook_waste_and_failures
    type: notebook
    description: notebooks/4-waste-and-failures.ipynb
    owner: *owner
    depends_on: [ref('fct_run_measure'), ref('fct_job_host'), ref('fct_run_finding'), ref('fct_energy_daily')]
  - name: notebook_chargeback
    type: notebook
    description: notebooks/5-chargeback.ipynb
    owner: *owner
    depends_on:
      - ref('fct_usage_daily')
      - ref('fct_charge_daily')
      - ref('fct_run_charge')
      - ref('fct_billable_daily')
      - ref('fct_allocation_use')
      - ref('dim_allocation')
      - ref('dim_department')
      - ref('dim_rate')
      - ref('dim_weight')
  - name: notebook_planning
    type: notebook
    description: notebooks/7-planning.ipynb
    owner: *owner
    depends_on:
      - ref('fct_run_measure')
      - ref('fct_utilization_daily')
      - ref('fct_downtime')
  - name: statements
    type: application
    description: The pages and CSV files that `jobmart statement` writes.
    owner: *owner
    depends_on:
      - ref('fct_charge_daily')
      - ref('fct_billable_daily')
      - ref('fct_allocation_use')
      - ref('dim_allocation')
      - ref('dim_department')
      - ref('dim_weight')
