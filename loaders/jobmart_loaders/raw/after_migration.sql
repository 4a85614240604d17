{% macro after_migration() %}
-- Incremental models follow the log of changes, which knows nothing of a migration. Without its state, dbt rebuilds them.
-- build.site_mark stays, because it keeps a site's own columns out of copies.
drop table if exists build.model;
drop table if exists build.changed_days;
drop table if exists build.project;
{% endmacro %}
