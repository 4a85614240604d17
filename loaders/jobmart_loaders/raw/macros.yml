macros:
  - name: ledger_tables
    description: SQL that creates the schema raw, the ledger of loads and the other bookkeeping tables.
  - name: statement_tables
    description: SQL that creates the tables of closed months.
  - name: raw_migrations
    description: >
      The SQL of every migration of raw, each under a heading such as `-- FORMAT 2`. The last heading is the format
      version. The start hook and the loaders both run those that a warehouse has not had yet.
  - name: after_migration
    description: SQL that ends the transaction of each migration, so that the next build makes every model anew.
  - name: setting_defaults
    description: >
      JSON with the default of each setting that models read through `setting()`. jobmart's Python code reads the
      same text.
