models:
  - name: fct_load
    description: >-
      One row per file that was read. A file that has not been touched since its last load is not read, and adds no
      row.
    config:
      materialized: portable_view
    columns:
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: Numbers the loads in order, from 1.
        data_tests: [unique, not_null]
      - name: path
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The file's absolute path, or - for standard input.
      - name: loaded_at
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: When the load began.
      - name: scheduler
        data_type: varchar
        config: {meta: {share: plain}}
        description: The format that the file was read as. NULL for a site file, or only blank lines and comments.
      - name: site_file
        data_type: varchar
        config: {meta: {share: plain}}
        description: For a site file, its kind. The last load of a kind is in force.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: The cluster that its records went to, or several joined by commas.
      - name: input_timezone
        data_type: varchar
        config: {meta: {share: plain}}
        description: The zone in which its local times are read.
      - name: continues_load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: "The earlier load whose file this one begins with: it is a copy, or has grown."
      - name: lines_read
        data_type: bigint
        config: {meta: {share: plain}}
        description: All lines of the file, which is the sum of the next four columns.
      - name: lines_loaded
        data_type: bigint
        config: {meta: {share: plain}}
        description: Lines that were stored as new job records.
      - name: lines_duplicate
        data_type: bigint
        config: {meta: {share: plain}}
        description: Lines that an earlier load had brought.
      - name: lines_skipped
        data_type: bigint
        config: {meta: {share: plain}}
        description: Blank lines, comments, records about no job, and a cut last line that did not parse.
      - name: lines_rejected
        data_type: bigint
        config: {meta: {share: plain}}
        description: Lines that could not be read. Each is in fct_reject.
