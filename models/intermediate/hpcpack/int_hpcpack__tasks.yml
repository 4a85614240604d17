models:
  - name: int_hpcpack__tasks
    description: One row per run of a task, merged from all routes.
    columns:
      - name: task_key
        description: Identifies the run.
        data_tests: [unique, not_null]
