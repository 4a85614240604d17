macros:
  - name: hpcpack_migrations
    description: HPC Pack's own part of the migrations of raw, under the same headings as in `raw_migrations`.
