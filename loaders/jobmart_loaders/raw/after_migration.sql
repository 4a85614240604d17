{% macro after_migration() %}
-- Incremental models follow the log of changes, which knows nothing of a migration. Without its state, dbt rebuilds them.
drop schema if exists build cascade;
{% endmacro %}
