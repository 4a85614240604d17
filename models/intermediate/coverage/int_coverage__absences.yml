models:
  - name: int_coverage__absences
    description: >-
      For each day with submissions, the job numbers since the previous such day that no log has. A cluster usually
      lacks a few, such as those of jobs that were deleted while they waited.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, date]}}
