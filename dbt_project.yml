name: jobmart
profile: jobmart
require-dbt-version: [">=1.11.0", "<2.0.0"]

model-paths: [models]
seed-paths: [seeds]
test-paths: [tests/dbt]
# The loaders own the raw tables, their migrations and the settings' defaults, and share them as macros.
macro-paths: [macros, loaders/jobmart_loaders]

flags:
  send_anonymous_usage_stats: false

on-run-start:
  - "{{ jobmart.prepare_warehouse() }}"
  - "{{ jobmart.record_site_marks() }}"

models:
  jobmart:
    staging:
      +schema: staging
      +materialized: portable_view
    intermediate:
      +schema: intermediate
      +materialized: ephemeral
    marts:
      +schema: marts
      +materialized: incremental_mart
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}

seeds:
  jobmart:
    +schema: seeds
    +full_refresh: true
