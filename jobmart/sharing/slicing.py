"""Cut the large marts into slices of jobs or days. A view over all history would not fit into memory at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import Any

from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Mart
from jobmart.store.columns import declared_marts
from jobmart.store.connections import filter_before_lateral_joins

RECORDS_A_SLICE = 500_000
_JOB_NUMBERS = (-(2**63) + 1, 2**63 - 1)
_NO_DAYS = (date.max, date.min)


def dates_of_run() -> list[str]:
    return list(declared_marts()["fct_job_run"].meta["dates"])


@dataclass(frozen=True)
class Slice:
    rows: str = "true"
    """A condition that holds for the same rows of the mart and of its copy."""
    variable: str = "jobmart_jobs"
    bounds: Sequence[int | date] | None = None
    """They spare a view the work on other rows. See the macros `is_among_asked_jobs` and `asked_day`."""

    @contextmanager
    def narrowing(self, connection: DuckDBPyConnection) -> Iterator[None]:
        if self.bounds:
            connection.execute(f"set variable {self.variable} = ?", [list(self.bounds)])
            filter_before_lateral_joins(connection)
        yield
        filter_before_lateral_joins(connection, wanted=False)
        connection.execute(f"reset variable {self.variable}")


@dataclass(frozen=True)
class Ranges:
    jobs: Sequence[tuple[int, int]]
    days: Sequence[tuple[date, date]]
    among: str | None = None
    """Which jobs of those numbers are meant. Without it, the ranges cover everything."""

    def slices(self, mart: Mart) -> list[Slice]:
        ranges = {"job": self.jobs, "day": self.days}.get(mart.refreshed_by or "")
        if ranges is None or (len(ranges) == 1 and not self.among):
            return [Slice()]
        if mart.refreshed_by == "job":
            rows = f"job_number between {{}} and {{}} and {self.among or 'true'}"
            return [Slice(rows.format(*span), "jobmart_jobs", span) for span in self.jobs]
        dated, undated = "date between '{0}' and '{1}'", "date is null"
        if set(dates_of_run()) <= {column.name for column in mart.columns}:
            # These say nothing new, but spare a view from splitting the other runs into days.
            dates = ", ".join(dates_of_run())
            dated += f" and least({dates}) <= '{{1}}' and greatest({dates}) >= '{{0}}'"
            undated += " and (submit_date is null or end_date is null)"
        chosen = {span: dated.format(*span) for span in self.days} | ({_NO_DAYS: undated} if self.jobs else {})
        return [Slice(rows, "jobmart_days", span) for span, rows in chosen.items()]


def everything(connection: DuckDBPyConnection) -> Ranges:
    """Each month is within one range."""

    def starts(weighed: str) -> list[Any]:
        query = f"""select min(start) from (select *, sum(weight) over (order by start) as so_far from ({weighed}))
            where so_far > weight and start is not null group by so_far // {RECORDS_A_SLICE}
            having min(so_far) >= {RECORDS_A_SLICE} order by 1"""
        return [start for (start,) in connection.execute(query).fetchall()]

    numbers = starts("select job_number // 256 * 256 as start, sum(records) as weight from raw.change group by 1")
    months = starts(
        "select date_trunc('month', end_date)::date as start, count(*) as weight from marts.fct_job_run group by 1"
    )
    lowest, highest = _JOB_NUMBERS
    return Ranges(
        [(low, following - 1) for low, following in pairwise([lowest, *numbers, highest + 1])],
        list(zip([date.min, *months], [*(month - timedelta(1) for month in months), date.max], strict=True)),
    )
