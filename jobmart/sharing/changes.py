"""Which rows of the large marts differ from those in an earlier copy, so that only they are written again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product

import duckdb
import xxhash
from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Disguise, Mart
from jobmart.sharing.slicing import Ranges, dates_of_run, everything
from jobmart.store.freshness import last_change_id, marts_are_behind
from jobmart_loaders.raw.schema import one_row

_IS_CHANGED = "(cluster, job_number) in (from jobmart_changed_jobs)"
_MEMBER = ("cluster", "user_name", "account", "logged_group")


@dataclass(frozen=True)
class History:
    """What the warehouse remembers of the copy in one place."""

    connection: DuckDBPyConnection
    place: str
    marts: Sequence[Mart]
    disguise: Disguise
    hidden_names: str
    """What the disguise finds inside other names."""

    def changes(self, stamp: str, earlier: Callable[[str], str]) -> Ranges | None:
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
        return self._changed_within(everything(self.connection), earlier)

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
        # A member who is gone has lost all their runs, so those are among the changed jobs.
        same = " and ".join(f"old.{name} is not distinct from new.{name}" for name in _MEMBER)
        pairs = [
            (f"{earlier(members)} as old semi join {queries[members]} as new on {same}", queries[members]),
            (earlier(refunds), queries[refunds]),
            (queries[refunds], earlier(refunds)),
        ]
        return any(self.connection.execute(f"from {one} except all from {other}").fetchone() for one, other in pairs)

    def _changed_within(self, whole: Ranges, earlier: Callable[[str], str]) -> Ranges:
        """Each range is narrowed to its changed jobs, or to the days that they cover or used to cover."""
        bounds = "select min(job_number), max(job_number) from jobmart_changed_jobs where job_number between ? and ?"
        jobs = [span for each in whole.jobs if (span := one_row(self.connection, bounds, list(each)))[0] is not None]
        dates, spans = ", ".join(dates_of_run()), set[tuple[date, date]]()
        for runs, (low, high) in product(("marts.fct_job_run", earlier("fct_job_run")), jobs):
            query = f"""select distinct least({dates}) as first_day, greatest({dates}) from {runs}
                where job_number between {low} and {high} and {_IS_CHANGED} and first_day is not null"""
            spans.update(self.connection.execute(query).fetchall())
        days = [
            (max(first, min(start for start, _ in within)), min(last, max(end for _, end in within)))
            for first, last in whole.days
            if (within := [(start, end) for start, end in spans if start <= last and end >= first])
        ]
        return Ranges([(low, high) for low, high in jobs], days, _IS_CHANGED)
