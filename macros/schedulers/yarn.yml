macros:
  - name: yarn_given
    description: >-
      The first value that the row has under any of some names, because the routes name one thing differently.
    arguments:
      - {name: names, description: "The names to try, in order."}
      - {name: keys, description: "All the names whose values the row's list `given` holds, in its order."}
  - name: yarn_resource_seconds
    description: >-
      A resource map as a list of (name, seconds), or NULL if the reading has none. REST repeats the key `entry`, or
      lists the entries; the other routes write "4915200 MB-seconds, 2400 vcore-seconds, 5 disk-Giseconds".
    arguments:
      - {name: map, description: A SQL expression for REST's JSON map.}
      - {name: text, description: A SQL expression for the other routes' text.}
  - name: yarn_seconds_of
    description: The seconds of one resource, or NULL if the list lacks it.
    arguments:
      - {name: resources, description: A SQL expression for a list from yarn_resource_seconds.}
      - {name: name, description: A SQL expression for the resource's name.}
  - name: yarn_is_whole
    description: >-
      Whether a resource map has both memory and vcores. A JSON tool keeps only one of the repeated entries, so only a
      map that kept both says that the rest are 0.
    arguments:
      - {name: resources, description: A SQL expression for a list from yarn_resource_seconds.}
  - name: yarn_run_key
    description: The key of the row's application, which is also that of its run.
  - name: yarn_tables
    description: Creates the scheduler's table in raw.
