jobmart:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('JOBMART_DB', 'warehouse.duckdb') }}"
      threads: 1  # DuckDB already uses every core for one model.
      # Reopening the file for each model is slow, but it frees the file for a caller that runs dbt in its own process.
      keep_open: "{{ env_var('JOBMART_KEEP_OPEN', 'False') | as_bool }}"
      config_options:
        autoinstall_known_extensions: false
      settings:
        memory_limit: "{{ env_var('JOBMART_MEMORY_LIMIT', '1GiB') }}"
        TimeZone: UTC
