macros:
  - name: site_rows
    description: A query for the rows of the site file of one kind that is in force.
    arguments:
      - {name: kind, description: "The kind of site file, such as rates."}
  - name: days_in_force
    description: A site row's days, with open ends as the ends of time.
  - name: currency
    description: The setting `currency`, or NULL.
  - name: unbilled_outcome
    description: The row's `outcome` if the setting `unbilled_outcomes` lists it, and else NULL.
  - name: told_apart
    description: >-
      A name, followed by its code if another row has the same name. Two namesakes must not become one payer.
    arguments:
      - {name: name, description: SQL for the name.}
      - {name: code, description: SQL for what tells the rows apart.}
  - name: with_refunds
    description: Usage, and beside it what is taken off the bill again, with a `sign` of -1 and its `reason`.
    arguments:
      - {name: used, description: A relation of usage by day.}
      - {name: unbilled_outcome, description: "SQL for a row's outcome if that is not billed, and else NULL."}
      - {name: refunds, description: The relation fct_refund_daily.}
