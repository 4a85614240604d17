{% macro raw_migrations() %}
-- Each heading below starts the statements that bring a warehouse to that format from the one before.
-- The last heading is the format that this release writes. docs/changing-the-loaders.md says how to add one.

-- FORMAT 1
-- The first release.
{% endmacro %}
