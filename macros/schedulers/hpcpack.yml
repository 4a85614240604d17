macros:
  - name: hpcpack_instant
    description: >-
      A stored time as a timestamptz, or NULL past the year 2100. One without Z is in the row's `input_timezone`.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: hpcpack_shared_properties
    description: The properties that jobs and tasks both have, with their types, as part of a `json_transform` structure.
  - name: hpcpack_shared_times
    description: A select list that turns the times among those properties, in the struct `given`, into instants.
  - name: hpcpack_merged
    description: >-
      A select list that merges the readings of one run. Each column comes from the best reading that has it, so the
      rows need `place`, `is_ended` and `has_ended`. What a running job showed so far never stands in for its final
      figures.
    arguments:
      - {name: leave_out, description: The names of the columns that are not merged.}
  - name: hpcpack_is_ended
    description: Whether the row's `state` is a final one.
  - name: hpcpack_job_at
    description: Of the jobs that have had this id, the one that a row from this moment is about.
    arguments:
      - {name: moment, description: A SQL expression for a timestamptz.}
  - name: hpcpack_nearest_run
    description: >-
      An order for the rows of `jobs` that puts first the run that was under way at a moment, or else the nearest one.
    arguments:
      - {name: moment, description: A SQL expression for a timestamptz.}
  - name: hpcpack_tables
    description: Creates the scheduler's table in raw.
