models:
  - name: int_slurm__jobs
    description: >-
      One row per record, with its steps folded in. It is all that is stored between raw and the runs. The steps of a
      job number that fit no record have a row with no key, for the sake of their days.
    config:
      materialized: incremental_mart
      meta: {refresh_by: job, scheduler: slurm}
    columns:
      - name: record_key
        description: Identifies the record.
        data_tests: [unique]
