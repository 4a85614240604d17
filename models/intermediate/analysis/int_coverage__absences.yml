models:
  - name: int_coverage__absences
    description: >-
      For each day, the job numbers around it that no log has, less those that the cluster usually lacks, such as jobs
      that were deleted while they waited. `noise` is how far that usual count varies.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, date]}}
