macros:
  - name: run_shape
    description: >-
      The columns that every `int_<scheduler>__runs` gives. docs/adding-a-scheduler.md says what each must hold.
  - name: not_recorded
    description: A select list of NULLs, for the columns of the run shape that a scheduler lacks.
    arguments:
      - {name: names, description: The columns' names.}
