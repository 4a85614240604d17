macros:
  - name: site_rows
    description: A query for the rows of the site file of one kind that is in force.
    arguments:
      - {name: kind, description: "The kind of site file, such as rates."}
  - name: days_in_force
    description: A site row's days, with open ends as the ends of time.
  - name: winning_rate
    description: >-
      The rate of a resource, inside `priced`. A queue's row wins over its cluster's, whole. Not if(), which DuckDB 1.2
      cannot read back in a published view.
    arguments:
      - {name: resource, description: "A column of dim_rate, such as core_hour."}
  - name: priced
    description: >-
      Usage by day, as one row for each department, resource and rate, with its `quantity` in hours. GPU hours that are
      a guess have no rate, and so are a row of their own wherever the others have one.
    arguments:
      - {name: usage, description: "A relation of usage by day, such as fct_run_daily."}
      - {name: membership, description: The relation dim_membership.}
      - {name: rates, description: The relation dim_rate.}
  - name: statement_line
    description: The columns that make charges one line of a month's statement.
