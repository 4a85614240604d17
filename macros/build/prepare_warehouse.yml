macros:
  - name: prepare_warehouse
    description: Creates the raw tables that are absent, and lists the project's stored models in build.model.
  - name: migrate_raw
    description: Brings raw to the current format, and returns its number.
  - name: generate_schema_name
    description: The schema of a model, without dbt's usual prefix.
    arguments:
      - {name: custom_schema_name, description: The model's configured schema.}
      - {name: node, description: The model.}
