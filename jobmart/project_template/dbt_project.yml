name: analytics
profile: jobmart

flags:
  send_anonymous_usage_stats: false

models:
  analytics:
    # Whatever is in the schema `marts` is published and exported.
    +schema: marts
    +materialized: table
    +persist_docs: {relation: true, columns: true}
