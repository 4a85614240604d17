"""Which rows of the large marts differ from those in an earlier copy, so that only they are written again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import duckdb
import xxhash
from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Disguise, Mart
from jobmart.store.columns import declared_marts
from jobmart.store.freshness import last_change_id, marts_are_behind
from jobmart_loaders.raw.schema import one_row

_DATES_OF_RUN: list[str] = declared_marts()["fct_job_run"].meta["dates"]
_IS_CHANGED = "(cluster, job_number) in (from jobmart_changed_jobs)"
# Each range of job numbers costs a query for each mart, and each job in it some work in the views.
_MOST_RANGES, _LEAST_GAP = 8, 100_000
_NO_DAYS = (date.max, date.min)


@dataclass(frozen=True)
class Slice:
    rows: str
    """A condition that holds for the same rows of the mart and of its copy."""
    variable: str
    bounds: Sequence[int | date]
    """They spare a view the work on other rows. See the macros `is_among_asked_jobs` and `asked_day`."""

    @contextmanager
    def narrowing(self, connection: DuckDBPyConnection) -> Iterator[None]:
        connection.execute(f"set variable {self.variable} = ?", [list(self.bounds)])
        yield
        connection.execute(f"reset variable {self.variable}")


@dataclass(frozen=True)
class Changes:
    jobs: Sequence[tuple[int, int]]
    """Ranges of numbers, which hold all jobs of the temporary table `jobmart_changed_jobs`."""
    days: Sequence[tuple[date, date]]
    """Ranges that hold every day of those jobs, as they were and as they are."""

    def slices(self, mart: Mart) -> list[Slice] | None:
        """None if any row may have changed."""
        if mart.refreshed_by == "job":
            return [
                Slice(f"job_number between {low} and {high} and {_IS_CHANGED}", "jobmart_jobs", (low, high))
                for low, high in self.jobs
            ]
        if mart.refreshed_by != "day":
            return None
        dated = {span: f"date between '{span[0]}' and '{span[1]}'" for span in self.days}
        undated = "date is null"
        if set(_DATES_OF_RUN) <= {column.name for column in mart.columns}:
            # These say nothing new, but spare a view from splitting the other runs into days.
            dates = ", ".join(_DATES_OF_RUN)
            dated = {
                (first, last): f"{rows} and least({dates}) <= '{last}' and greatest({dates}) >= '{first}'"
                for (first, last), rows in dated.items()
            }
            undated += " and (submit_date is null or end_date is null)"
        chosen = dated | ({_NO_DAYS: undated} if self.jobs else {})
        return [Slice(rows, "jobmart_days", span) for span, rows in chosen.items()]


@dataclass(frozen=True)
class History:
    """What the warehouse remembers of the copy in one place."""

    connection: DuckDBPyConnection
    place: str
    marts: Sequence[Mart]
    disguise: Disguise
    hidden_names: str
    """What the disguise finds inside other names."""

    def changes(self, stamp: str, earlier: Callable[[str], str]) -> Changes | None:
        """None unless the copy is as we left it, and nothing but some jobs' records has changed since.

        `earlier` gives the SQL that reads one of the copy's marts.
        """
        self._create_table()
        noted = self.connection.execute(
            "select change_id from build.copy where place = ? and basis = ? and stamp = ?",
            [self.place, self._basis(), stamp],
        ).fetchall()
        if not noted or marts_are_behind(self.connection) or self._reaches_other_jobs(earlier):
            return None
        self.connection.execute(
            """create or replace temp table jobmart_changed_jobs as
            select distinct cluster, job_number from raw.change where change_id > ? and job_number is not null""",
            noted[0],
        )
        jobs = self._ranges_of_jobs()
        return Changes(jobs, self._ranges_of_days(jobs, earlier))

    def note(self, stamp: str) -> None:
        self._create_table()
        basis = None if marts_are_behind(self.connection) else self._basis()
        self.connection.execute(
            "insert or replace into build.copy values (?, ?, ?, ?)",
            [self.place, basis, stamp, last_change_id(self.connection)],
        )

    def _create_table(self) -> None:
        self.connection.execute(
            """create table if not exists build.copy (
                place varchar primary key, basis varchar, stamp varchar not null, change_id integer not null
            )"""
        )

    def _basis(self) -> str:
        """A digest of all that shapes the rows of a job, but for its records: rules, site files and settings."""
        queries = [(mart, mart.query(self.disguise)) for mart in self.marts if mart.refreshed_by]
        # A model's definition covers those of its parents.
        rules = one_row(
            self.connection,
            """select string_agg(name || definition || edition, '' order by name),
                (select count(*) from raw.change where scheduler is null)
            from build.model where name in ?""",
            [[mart.name for mart, _ in queries]],
        )
        return xxhash.xxh3_128_hexdigest(repr([rules, queries, self.hidden_names, duckdb.__version__]).encode())

    def _reaches_other_jobs(self, earlier: Callable[[str], str]) -> bool:
        """New records can give old runs another payer, or move a refund to another job."""
        queries = {mart.name: f"({mart.query(self.disguise)})" for mart in self.marts}
        members, refunds = "dim_membership", "fct_refund_daily"
        pairs = [
            (earlier(members), queries[members]),
            (earlier(refunds), queries[refunds]),
            (queries[refunds], earlier(refunds)),
        ]
        return any(self.connection.execute(f"from {one} except all from {other}").fetchone() for one, other in pairs)

    def _ranges_of_jobs(self) -> list[tuple[int, int]]:
        return self.connection.execute(
            f"""with gaps as (
                select job_number, job_number - lag(job_number) over (order by job_number) as gap
                from (select distinct job_number from jobmart_changed_jobs)
            ), starts as (
                select job_number as start from gaps where gap is null or gap > {_LEAST_GAP}
                order by gap desc nulls first, job_number limit {_MOST_RANGES}
            )
            select start, max(job_number) from gaps asof join starts on job_number >= start group by all order by all"""
        ).fetchall()

    def _ranges_of_days(
        self, jobs: Sequence[tuple[int, int]], earlier: Callable[[str], str]
    ) -> list[tuple[date, date]]:
        dates = ", ".join(_DATES_OF_RUN)
        spans: set[tuple[date, date]] = set()
        for runs in ("marts.fct_job_run", earlier("fct_job_run")):
            for low, high in jobs:
                spans.update(
                    self.connection.execute(
                        f"""select distinct least({dates}) as first, greatest({dates}) from {runs}
                        where job_number between {low} and {high} and {_IS_CHANGED} and first is not null"""
                    ).fetchall()
                )
        merged: list[tuple[date, date]] = []
        for first, last in sorted(spans):
            if merged and (first - merged[-1][1]).days <= 31:
                merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
            else:
                merged.append((first, last))
        return merged
