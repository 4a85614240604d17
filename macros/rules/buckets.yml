macros:
  - name: bucket_lists
    description: One row with a seed's labels and lower bounds as lists, for `bucket_of`.
    arguments:
      - {name: seed, description: A seed of buckets.}
  - name: bucket_of
    description: The label of the bucket that an amount falls in.
    arguments:
      - {name: amount, description: A SQL expression for the amount.}
      - {name: buckets, description: The alias of a row from bucket_lists.}
