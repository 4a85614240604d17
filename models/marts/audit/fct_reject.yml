models:
  - name: fct_reject
    description: One row per line that could not be read. None of them counts in any figure.
    config:
      materialized: portable_view
    data_tests:
      - unique_together: {arguments: {columns: [load_id, line_number]}}
    columns:
      - name: load_id
        data_type: integer
        config: {meta: {share: never, only_here: true}}
        description: The load that met the line. Joins fct_load.
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: path
        data_type: varchar
        config: {meta: {share: never, only_here: true}}
        description: That load's file.
      - name: line_number
        data_type: bigint
        config: {meta: {share: never, only_here: true}}
        description: The line's number in the file, from 1.
      - name: reason
        data_type: varchar
        config: {meta: {share: never, only_here: true}}
        description: Why it could not be read.
      - name: line
        data_type: varchar
        config: {meta: {share: never, only_here: true}}
        description: The line itself.
