"""What a helper declares. `Warehouse` runs it from this, and its command is made from it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from jobmart.store.scan_query import Scans

PERIODS = ("day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year")


@dataclass(frozen=True)
class Option:
    """An argument of one helper alone. Its default is in the signature of the method of `Warehouse`."""

    name: str
    kind: Literal["flag", "names", "numbers", "choice"]
    help: str
    choices: Sequence[str] = ()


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
    periods: Sequence[str] = PERIODS
    if_empty: str = "Nothing matches."
    listings: Mapping[str, "Helper"] = field(default_factory=dict)
    """Flags of its command that list single rows in place of totals, each with the helper that does so."""
