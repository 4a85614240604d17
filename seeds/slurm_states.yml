seeds:
  - name: slurm_states
    description: The outcome of each state in which a Slurm job can end.
    columns:
      - {name: state, description: The state's name., data_tests: [unique, not_null]}
