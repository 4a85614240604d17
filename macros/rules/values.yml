macros:
  - name: is_past_calendar
    description: Whether a time is past the year 2100. Such a time is damage, and may not even fit a timestamp.
    arguments:
      - {name: seconds, description: A SQL expression for seconds since 1970.}
  - name: epoch_to_instant
    description: >-
      Seconds since 1970 as a timestamptz. It is NULL past the year 2100, and for 0, which schedulers write for an
      unknown time.
    arguments:
      - {name: seconds, description: A SQL expression for the seconds.}
  - name: seconds_between
    description: The seconds from one instant to another, with their fraction.
    arguments:
      - {name: earlier, description: A SQL expression for a timestamptz.}
      - {name: later, description: A SQL expression for a timestamptz.}
  - name: measured
    description: The amount, or NULL for NaN, a negative amount, or one that no machine could reach.
    arguments:
      - {name: amount, description: A SQL expression for the amount.}
      - {name: below, description: The least amount that is impossible.}
  - name: number_in
    description: >-
      The number that a text holds, or NULL. A cast that fails costs five times one that works, so text that is often
      empty is not tried.
    arguments:
      - {name: text, description: A SQL expression for the text.}
      - {name: type, description: The number's SQL type.}
  - name: text_before
    description: >-
      The text before the first separator, or all of it. For a separator that is often absent, faster than split_part.
    arguments:
      - {name: text, description: A SQL expression for the text.}
      - {name: separator, description: "The separator, unquoted."}
  - name: text_after
    description: The text between the first separator and the next, or NULL if there is none.
    arguments:
      - {name: text, description: A SQL expression for the text.}
      - {name: separator, description: "The separator, unquoted."}
  - name: exact
    description: >-
      An amount as a decimal, to be summed. Sums of doubles depend on their order. Decimals make a table equal its
      rebuild to the last digit.
    arguments:
      - {name: amount, description: A SQL expression for the amount.}
  - name: host_entry
    description: One host of a run's `host_list`, whose entries are joined by +.
    arguments:
      - {name: host_name, description: A SQL expression for the host's name.}
      - {name: cores, description: "A SQL expression for the cores held there, or null."}
  - name: host_cores
    description: The cores in one entry of a `host_list`, or NULL if it does not say.
    arguments:
      - {name: entry, description: A SQL expression for the entry.}
  - name: midnight
    description: >-
      The instant at which a day starts. Where a clock repeats midnight, the day starts at the first. So it is found as
      the end of the day before.
    arguments:
      - {name: date, description: A SQL expression for a date.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
  - name: day_seconds
    description: The length of a day, which a change of the clock makes shorter or longer.
    arguments:
      - {name: date, description: A SQL expression for a date.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
  - name: share_elapsed
    description: How much of the row's run lies before the midnight that starts a date, from 0 to 1.
    arguments:
      - {name: date, description: A SQL expression for a date.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
  - name: in_order_before
    description: >-
      A local time in the repeated hour was read as its later instant. Where that falls after `limit`, take the earlier.
    arguments:
      - {name: instant, description: A SQL expression for a timestamptz.}
      - {name: limit, description: A SQL expression for an instant that it should not follow.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
  - name: with_hours
    description: >-
      The hours of each row's `date`, from its midnight: 23, 24 or 25 of them, and the last may be half a one.
    arguments:
      - {name: days, description: A relation that has a `date`.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
