"""What a helper declares. `Warehouse` runs it from this, and its command is made from it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from jobmart.helpers.selection import Selection
from jobmart.store.names import StoredNames
from jobmart.store.scan import Scans
from jobmart.store.scans import in_reporting_zone

PERIODS = ("day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year")


@dataclass(frozen=True)
class Option:
    """An argument of one helper alone. Its default is in the signature of the method of `Warehouse`."""

    name: str
    kind: Literal["flag", "names", "numbers", "sizes", "choice", "text", "file"]
    help: str
    choices: Sequence[str] = ()
    metavar: str | None = None


@dataclass(frozen=True)
class Helper:
    name: str
    summary: str
    groupings: Collection[str]
    reads: Callable[..., Scans]
    """From the selection and the options, the frames that `answer` takes, by the names of its arguments."""
    answer: Callable[..., pl.DataFrame]
    """From the selection, the frames and the options."""
    details: str = ""
    example: str = ""
    options: Sequence[Option] = ()
    shared_options: Collection[str] = ("by", "period", "start", "end", "cluster", "where")
    periods: Sequence[str] = PERIODS
    own_mart: str | None = None
    """What it reads, if the rows are not runs. `where` then takes no measure of a run, and finds names there too."""
    keys: Sequence[str] = ()
    """The columns that tell its rows apart, beside those of `by` and `period`."""
    ranked_by: Sequence[str] = ()
    """`top` keeps the rows that are largest by the first of these that the answer has. With none, the first rows."""
    main_columns: str = ".*"
    """A pattern for the columns that a table shows beside the keys."""
    caveat_columns: str = ""
    """Likewise, for those that it shows where they say something."""
    most_rows: int | None = None
    """How many rows a table shows, unless `top` says."""
    site_file: str | None = None
    """The kind of site file without which it has nothing to say."""
    footnote: str = ""
    """What its command says beside the figures."""
    chart: str | None = None
    """The function of `jobmart.charts` that draws its answer, for the option `--chart`."""
    if_empty: str = "Nothing matches. `jobmart status` lists the clusters and their dates."
    listings: Mapping[str, "Helper"] = field(default_factory=dict)
    """Flags of its command that list single rows in place of totals, each with the helper that does so."""
    across_sites: Literal["adds", "adds_money", "lists", "answers_for_each", "needs_one"] = "adds"
    """What it does with the sites of a lake."""

    @property
    def command(self) -> str:
        return self.name.replace("_", "-")

    def laid_out(self, frame: pl.DataFrame, selection: Selection, names: StoredNames) -> pl.DataFrame:
        keys = [*self.keys, *selection.keys]
        return selection.layout.applied(in_reporting_zone(names.connection, frame), keys, self.ranked_by, names.buckets)
