macros:
  - name: site_tables
    description: Creates the table of raw that holds the site files' rows.
