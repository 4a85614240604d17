macros:
  - name: summed_by_host
    description: >-
      A row for each day, cluster and host, with the amounts that its runs have there. Hosts share a run by the cores
      that they gave, and its nodes evenly.
    arguments:
      - {name: run_days, description: "Rows like those of fct_run_daily, as SQL to follow `from`."}
      - {name: amounts, description: The names of the columns to add up.}
