jobmart:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('JOBMART_DB', 'warehouse.duckdb') }}"
      threads: 1  # DuckDB already uses every core for one model.
      keep_open: false
      config_options:
        autoinstall_known_extensions: false
      settings:
        memory_limit: "{{ env_var('JOBMART_MEMORY_LIMIT', '1GiB') }}"
        TimeZone: UTC
