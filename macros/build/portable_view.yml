macros:
  - name: materialization_portable_view_duckdb
    description: >-
      A view that still works after the warehouse file is copied or renamed. It is left alone while unchanged.
      Its `is_changed_job()` becomes `is_among_asked_jobs()`.
