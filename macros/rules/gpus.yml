macros:
  - name: asks_for_gpus
    description: Whether some `name=value` in the text has gpu in its name, and a value other than zero or no.
    arguments:
      - {name: pairs, description: A SQL expression for the text.}
  - name: uncounted_gpus_warning
    description: The `data_warning` of a run that asked for GPUs in a way that gives no count.
