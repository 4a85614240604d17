macros:
  - name: pbs_unquoted
    description: A value without the quotes around it, or NULL if it is empty.
    arguments:
      - {name: value, description: A SQL expression for the text.}
  - name: pbs_value
    description: The first value of a key among pairs that stand one to a line.
    arguments:
      - {name: pairs, description: A SQL expression for the text.}
      - {name: key, description: "The key, unquoted."}
  - name: pbs_bytes
    description: The bytes in a size. No suffix means bytes, a word is 8 bytes, and letter case does not matter.
    arguments:
      - {name: size, description: A SQL expression for the text.}
  - name: pbs_seconds
    description: The seconds in a duration that is written [[H:]M:]S[.ms], so that two parts are minutes and seconds.
    arguments:
      - {name: duration, description: A SQL expression for the text.}
  - name: pbs_request_total
    description: >-
      The total of one resource over a `select` or `nodes` request such as 2:ppn=4:gpus=2+n7:ppn=1. A part counts once
      unless it starts with a number, and has `default` of the resource unless it says so.
    arguments:
      - {name: request, description: A SQL expression for the text.}
      - {name: key, description: "The resource's name, unquoted."}
      - {name: default, description: How much a part has if it does not name the resource.}
  - name: pbs_job_key
    description: The key of the row's job. Ids are reused, so a job is known by its ctime too.
    arguments:
      - {name: created, description: A SQL expression for the job's ctime.}
  - name: pbs_attempt_key
    description: The key of the row's attempt, which is known by its job and its start.
  - name: pbs_placement_id
    description: Joins a record to its hosts within one query. It is never stored, so DuckDB's own hash will do.
  - name: pbs_chunk_total
    description: >-
      The total of a resource in a chunk of exec_vnode, or NULL if it does not name it. A chunk can span vnodes, as in
      (b[0]:ncpus=24+b[1]:ncpus=24).
    arguments:
      - {name: chunk, description: A SQL expression for the text.}
      - {name: resource, description: "The resource's name, unquoted."}
  - name: pbs_logged_at
    description: The instant of a record's stamp, which is local time in the zone of its row of `loads`.
    arguments:
      - {name: stamp, description: A SQL expression for the stamp.}
  - name: pbs_tables
    description: Creates the scheduler's table in raw.
