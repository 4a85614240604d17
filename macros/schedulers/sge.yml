macros:
  - name: sge_epoch_seconds
    description: >-
      A record's time as seconds since 1970. Seconds, milliseconds and microseconds are told apart by size, since one
      file can outlive an upgrade. 5e11 is past the year 9999 in seconds, and 1985 in milliseconds.
    arguments:
      - {name: time, description: A SQL expression for the number as it was logged.}
  - name: sge_text
    description: A field's text, or NULL if it is empty or NONE.
    arguments:
      - {name: field, description: A SQL expression for the text.}
  - name: sge_amount
    description: >-
      A requested amount: decimal, hex or octal, with K M G T as powers of 1024 and k m g t as powers of 1000.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: sge_clock_seconds
    description: The seconds in h:m:s, where an empty part is 0. Two parts are invalid.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: sge_resource_list
    description: The documented resource_list_ columns that come from `-l`, by how each is read.
  - name: sge_counters
    description: The names of the ru_ fields that are counts.
  - name: sge_tables
    description: Creates the scheduler's table in raw.
