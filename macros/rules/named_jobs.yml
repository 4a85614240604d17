macros:
  - name: jobs_that_refunds_name
    description: >-
      A query for each job of `runs` that a row of `refunds` can mean, with ids as schedulers print them, such as 8_3,
      8[3], 8.3 and 123.server. A load checks a new file with the lines between this file's first and last, so those
      must stay plain SQL.
