macros:
  - name: without_database
    description: >-
      The SQL with the database's name taken out. DuckDB names a database after its file, so SQL that names it breaks
      when the file is renamed.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
  - name: stored_parents
    description: The models and seeds that a node reads, looking through ephemeral models, and through views too.
    arguments:
      - {name: node, description: A node of dbt's graph.}
  - name: model_state
    description: >-
      What a materialization must know of the model that it builds. `definition` is a digest of its SQL, its
      documentation and its parents' editions, and `is_current` says that the stored model has that definition.
      `watermark` is the last change that the stored model holds, and `last_change` the last in raw. `settled` is the
      last change that all its parents hold, and `stale_parents` names those that lack a later one.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
  - name: drop_stored_model
    description: SQL that drops the model's table or view, and its row in build.model.
  - name: record_model
    description: SQL that adds the model's row to build.model.
    arguments:
      - {name: definition, description: The digest from model_state.}
      - name: edition
        description: A SQL expression for a text that is new whenever the readers of the model must be rebuilt.
      - {name: watermark, description: The last change that the model holds.}
      - {name: follows, description: "Whose new records it must be run for: a scheduler's name, all or none."}
  - name: comment_on_model
    description: SQL that stores the descriptions of the model and its columns as comments.
    arguments:
      - {name: kind, description: Either table or view.}
