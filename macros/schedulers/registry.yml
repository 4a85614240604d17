macros:
  - name: scheduler_registry
    description: >-
      The one list to extend for a new scheduler. Each name needs `<name>_tables()` and `int_<name>__runs`. An entry's
      `facts` are its marts about jobs, and its `cluster_facts` those about nodes or the whole cluster. Each has a
      `date`, and is listed with the columns that name a user, group, queue or host. `capacity` names a model with
      the sizes that its logs state. Any other key is a trait for scheduler_trait.
  - name: schedulers
    description: The names in the registry.
  - name: cluster_facts
    description: The `cluster_facts` of all schedulers in the registry.
  - name: scheduler_trait
    description: >-
      A SQL expression for a trait of the row's `scheduler`: its own from the registry, or else the default. It avoids
      if(), which DuckDB 1.2 cannot read back in a published view.
    arguments:
      - name: name
        description: >-
          One of memory_kind (what max_memory_bytes measures), records_per_run (about how many records make a run),
          numbers_each_task (whether each task of an array takes a job number), is_meant_for_one_host (whether a
          run whose nodes are unknown asked for one) and are_cores_per_node (whether a request counts cores so).
