macros:
  - name: daily_totals
    description: >-
      The measures of a semantic model, summed by day and by whose runs they were, so that a helper need not read the
      runs. A mean is kept as a sum and a count, and a count of distinct values as the value. Percentiles are left out.
    arguments:
      - {name: runs, description: The model that the semantic model reads.}
      - {name: name, description: The semantic model's name.}
