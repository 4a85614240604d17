macros:
  - name: levels
    description: The exact peak and mean of what was running and queued in each bin of time.
    arguments:
      - {name: runs, description: A relation with the keys and the columns of fct_job_run.}
      - {name: bins, description: "A relation with the keys, `bin_start` and `bin_end`."}
      - {name: keys, description: The names of the columns to group by.}
      - {name: weight, description: A SQL expression for how much a run counts.}
