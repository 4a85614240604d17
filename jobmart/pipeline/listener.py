"""What the pipeline tells as it goes. It prints nothing itself, so that any caller can run it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Protocol

from jobmart_loaders import LoadError, LoadResult

Progress = Callable[[str, int, int], None]
"""Told the current item, the work done and the work in all."""


@dataclass(frozen=True)
class Reject:
    path: str
    line_number: int
    reason: str


@dataclass(frozen=True)
class Landed:
    results: Sequence[LoadResult] = ()
    errors: Sequence[LoadError] = ()
    first_rejects: Sequence[Reject] = ()
    """One for each of the first few files that have any."""
    lines_rejected: int = 0
    is_strict: bool = False

    @property
    def succeeded(self) -> bool:
        return not self.errors and not (self.is_strict and self.lines_rejected)


@dataclass(frozen=True)
class Built:
    db: Path
    seconds: float
    runs: int
    jobs: int
    core_hours: float | None
    doubtful_runs: int


@dataclass(frozen=True)
class NotBuilt:
    is_up_to_date: bool


@dataclass(frozen=True)
class Copied:
    path: Path
    seconds: float
    marts: int
    is_parquet: bool
    has_pseudonyms: bool


@dataclass(frozen=True)
class Closed:
    month: date
    was_closed: bool
    amount: Decimal | None
    corrections: Decimal | None
    currency: str | None


@dataclass(frozen=True)
class Unloaded:
    loads: int


@dataclass(frozen=True)
class Retried:
    lines: int
    now_read: int


Event = Landed | Built | NotBuilt | Copied | Closed | Unloaded | Retried


class Listener(Protocol):
    def progress(self, verb: str) -> AbstractContextManager[Progress]: ...

    def tell(self, event: Event) -> None: ...

    def warn(self, text: str) -> None: ...

    def note(self, text: str) -> None: ...
