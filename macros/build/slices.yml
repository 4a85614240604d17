macros:
  - name: is_changed_job
    description: >-
      A condition that a slice narrows to its jobs. As compiled it is true, so that tests and `dbt show` see all
      history. It needs `cluster` and `job_number` in scope.
  - name: is_among_asked_jobs
    description: >-
      What `is_changed_job()` is in a view. DuckDB cannot push a filter into a view that merges records, so a reader who
      wants few jobs sets the variable `jobmart_jobs` to their lowest and highest number, and must filter as well.
  - name: first_changed_day
    description: The first day of a slice of days. As compiled, it takes in all history.
  - name: last_changed_day
    description: The last day of a slice of days. As compiled, it takes in all history.
  - name: asked_day
    description: >
      What a view has in place of a changed day. A reader that needs only some days puts the first and the last in
      DuckDB's variable `jobmart_days`.
    arguments:
      - {name: place, description: 1 for the first day and 2 for the last.}
      - {name: otherwise, description: The day to take while the variable is not set.}
  - name: one_slice
    description: >-
      The whole model as one slice, or none if no record is new. Settings and site files are part of a model's
      definition, so only records can outdate its rows.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
      - {name: after, description: "The last change that the table holds, or none if it starts empty."}
  - name: changes_after
    description: The rows of raw.change that can affect the model's jobs, as SQL to follow `from`.
    arguments:
      - {name: after, description: "The last change that the table holds, or none if it starts empty."}
  - name: job_slices
    description: >-
      Slices of changed job numbers. All records of a cluster that share a job number are rebuilt together: every rule
      that joins records (attempts, sub-tasks, reused numbers) stays inside that group. Ranges let DuckDB skip other
      blocks.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
      - {name: after, description: "The last change that the table holds, or none if it starts empty."}
  - name: job_block
    description: >-
      The number of a job's block of 65,536 job numbers. A model whose rows sum up many jobs keeps a set of rows for
      each block.
    arguments:
      - {name: job_number, description: A SQL expression for the job number.}
  - name: block_slices
    description: Slices of the blocks that have a changed job.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
      - {name: after, description: "The last change that the table holds, or none if it starts empty."}
  - name: log_changed_days
    description: A model with `meta.dates` notes the days that its rows cover, before they go and after they come.
    arguments:
      - {name: rows, description: A condition on the stored rows of a slice.}
      - {name: change_id, description: The change under which the days are noted.}
  - name: day_slices
    description: >-
      Stretches of changed days or months, joined where they are close. Every slice also redoes the undated rows.
      A model with `meta.sorts_runs` has long stretches cut by their count of runs, so that each is sorted in memory.
      It must have no undated rows.
    arguments:
      - {name: sql, description: The compiled SQL of the model.}
      - {name: after, description: "The last change that the table holds, or none if it starts empty."}
  - name: records_per_run
    description: >-
      About how many records of the row's `scheduler` make a run. It only sizes the slices of a build. Where lines are
      long with thousands of hosts, each 250 bytes count as a run, so that a slice still fits in memory.
