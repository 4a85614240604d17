models:
  - name: int_hpcpack__job_ids
    description: One row per id that several jobs have had, with the time at which each appeared.
    data_tests:
      - unique_together: {arguments: {columns: [cluster, job_number]}}
