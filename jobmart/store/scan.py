"""What a helper can ask of a mart. `scan_query.py` turns it into SQL."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import pyarrow as pa

from jobmart.store.catalogue import Measure


@dataclass(frozen=True)
class Scan:
    """The rows of a mart with these columns added:

    - `day`, to which the row is booked, and `period`, the start of that day's period;
    - one for each of the `groupings`, under its public name, or under `measure_column` for a measure of the run;
    - with a department, PI or level among the groupings of runs, a row for each payer, and its `payer_share`;
    - with the grouping `host`, a row for each host, and its `host_share` and `host_count`.
    """

    model: str
    groupings: Collection[str] = ()
    period: str | None = None
    marts: Sequence[str] = ()
    """In place of the model's own. The first that is there and has the groupings is read, or else the last."""
    day: Sequence[str] = ()
    """In place of the model's own: the first of these columns that is not NULL."""
    run_columns: Collection[str] = ()
    """Further columns that the rows must have, if need be from fct_job_run."""
    site_file: str | None = None
    """The kind of site file without which these rows would say nothing."""
    start: date | None = None
    end: date | None = None
    """Rows of days before `start` or after `end` are left out."""
    by_presence: bool = False
    """Whether the days choose the runs that were queued or running on them, in place of those booked to them."""
    condition: str | None = None
    """What the mart's rows must meet, in the catalogue's SQL."""
    totals: Collection[Measure] = ()
    """Rows that agree in the groupings, period, shares and `kept` columns then arrive as one, with the partials of
    these measures and their first day, because handing rows over takes longer than adding them."""
    kept: Collection[str] = ()
    ranked: Collection[Measure] = ()
    """Percentiles, whose values are added under `value_column`."""
    keys: Sequence[str] = ()
    """The columns that make a row of the answer. If any are given, `GROUP_ID` is added."""
    is_optional: bool = False
    """Whether the helper does without this frame where an earlier release built the marts."""
    rates: str | pa.Table | None = None
    """In place of the mart, all billable use as these would price it: a mart or a table like dim_rate."""


@dataclass(frozen=True)
class NearJob:
    """A mart as it is, of which only the rows of one job will be read. A view may leave out those of others."""

    mart: str
    number: int
    """The job's number, or the one that the scheduler gave to one of its tasks."""


Scans = Mapping[str, Scan | NearJob | str]
"""Under the name of each frame, a scan, or the name of a mart to read as it is."""
