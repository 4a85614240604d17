models:
  - name: int_slurm__readings
    description: >-
      One row per reading of a job, with the time that names its record. A copy that was read in another zone has the
      time of the reading that is trusted more, and zone_shift says how far off it was.
    columns:
      - name: record_id
        description: Identifies the reading.
        data_tests: [unique, not_null]
