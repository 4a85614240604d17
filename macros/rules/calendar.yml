macros:
  - name: is_outside_calendar
    description: >-
      Whether an instant is before 1990 or past the calendar's end. A log cannot tell of the future, or of a time before
      clusters: such a time is a wrong clock or damage. The calendar ends with the year after the last load's. That is a
      literal in the models' SQL, so a record is judged alike in every build, and the first load of a year rebuilds
      them.
    arguments:
      - {name: instant, description: A SQL expression for a timestamptz.}
  - name: in_calendar
    description: The instant, or NULL if it is outside the calendar.
    arguments:
      - {name: instant, description: A SQL expression for a timestamptz.}
  - name: local_date
    description: The day of an instant in a zone, which joins dim_date.
    arguments:
      - {name: instant, description: A SQL expression for a timestamptz.}
      - {name: zone, description: A SQL expression for the name of a time zone.}
