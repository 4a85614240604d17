models:
  - name: int_htcondor__runs
    description: HTCondor jobs in the run shape, each as its last attempt and at most one run for all before it.
    columns:
      - name: run_key
        description: Identifies the run.
        data_tests: [unique, not_null]
