macros:
  - name: materialization_incremental_mart_duckdb
    description: >-
      A table that follows raw.change. dbt's own `incremental` cannot remove rows, notice new model code, or work in
      slices of bounded memory.

      A model is written for all history. Where it calls `is_changed_job()` or `first_changed_day()`, each slice's
      condition is put in, and the rows of that slice are replaced. A first build runs the same SQL, which is why the
      two agree. `meta.refresh_by` is `job`, `block`, `day`, `month`, or absent for a small table that is rebuilt whole.
      `meta.scheduler` names whose records can change the model, or is `none`, so that a load of others can skip it.
      `meta.joins_laterally` marks a model that takes the changed days from a view with a lateral join.
      Rows and watermark change in one transaction, so the next build finishes one that died.

      A model takes in whatever its parents show, but its watermark stops at the first change that one of them lacks. So
      rows that were made from a parent that `--select` left behind are made again by the next build.

      A slicer lists the work that follows a change. Each slice has `sql`, the model narrowed to it, and `rows`, a
      condition on the stored rows that it replaces.
