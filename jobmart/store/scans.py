"""Give a mart to polars as a LazyFrame. DuckDB applies the filters and reads only the columns that are used.

Only names from the catalogue and the code reach the SQL here. What a user typed stays in polars expressions.
"""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Lock

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection
from polars.io.plugins import register_io_source

from jobmart.store.catalogue import catalogue
from jobmart.store.lookups import has_site_file, require_site_file
from jobmart.store.project_folder import PROJECT
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row
from jobmart_loaders.raw.shared_macros import macro_text


@dataclass(frozen=True)
class Scan:
    """The rows of a mart with these columns added:

    - `day`, to which the row is booked, and `period`, the start of that day's period;
    - one for each of the `groupings`, under its public name;
    - with the grouping `department`, a row for each payer, and its `department_share`;
    - with the grouping `host`, a row for each host, and its `host_key`, `host_share` and `host_count`.
    """

    model: str
    groupings: Collection[str] = ()
    period: str | None = None
    marts: Sequence[str] = ()
    """In place of the model's own. The first that has the groupings is read, or else the last."""
    day: Sequence[str] = ()
    """In place of the model's own: the first of these columns that is not NULL."""
    run_columns: Collection[str] = ()
    """Further columns of fct_job_run."""
    site_file: str | None = None
    """The kind of site file without which these rows would say nothing."""


_MEMBERSHIP_JOIN = PROJECT / "macros/rules/membership.sql"

Batches = Iterator[pl.DataFrame]
Scans = Mapping[str, Scan | str]
"""Under the name of each frame, a scan, or the name of a mart to read as it is."""


@contextmanager
def scanning(connection: DuckDBPyConnection, scans: Scans) -> Iterator[dict[str, pl.LazyFrame]]:
    """A frame for each scan. They can be collected until the block ends."""
    cursors: list[DuckDBPyConnection] = []
    is_open, opening = True, Lock()
    (use,) = one_row(connection, """select 'use "' || replace(current_database(), '"', '""') || '"' """)

    def opened(query: str) -> pl.LazyFrame:
        with opening:
            if not is_open:
                raise JobmartError("a scan was read after its connection was closed.")
            cursors.append(cursor := connection.cursor())
            cursor.execute(f"{use}; set TimeZone = 'UTC'; set session preserve_insertion_order = false")
            frame: pl.LazyFrame = cursor.sql(query).pl(lazy=True)
            return frame

    def source(query: str) -> pl.LazyFrame:
        """A connection streams one result at a time, so each reading of the frame gets its own."""
        unread = [opened(query)]

        def read(columns: list[str] | None, predicate: pl.Expr | None, rows: int | None, _: int | None) -> Batches:
            yield from narrowed(unread.pop() if unread else opened(query), columns, predicate, rows).collect_batches()

        return register_io_source(read, schema=unread[0].collect_schema(), is_pure=True)

    try:
        yield {name: source(_query(connection, scan)) for name, scan in scans.items()}
    finally:
        with opening:
            is_open = False
        for cursor in cursors:
            _close(cursor)


def narrowed(
    frame: pl.LazyFrame, columns: list[str] | None, predicate: pl.Expr | None, rows: int | None
) -> pl.LazyFrame:
    """What polars asks of a source."""
    frame = frame if rows is None else frame.head(rows)
    frame = frame if predicate is None else frame.filter(predicate)
    return frame if columns is None else frame.select(columns)


def _close(cursor: DuckDBPyConnection) -> None:
    """polars abandons a scan that a join turns out not to need, and its thread may still be reading."""
    while True:
        try:
            return cursor.close()
        except duckdb.ResourceInUseException:
            cursor.interrupt()
            time.sleep(0.001)


def in_reporting_zone(connection: DuckDBPyConnection, frame: pl.DataFrame) -> pl.DataFrame:
    if instants := [name for name, kind in frame.schema.items() if isinstance(kind, pl.Datetime)]:
        for (zone,) in connection.execute("select timezone from marts.dim_date limit 1").fetchall():
            return frame.with_columns(pl.col(instants).dt.convert_time_zone(zone))
    return frame


def _query(connection: DuckDBPyConnection, scan: Scan | str) -> str:
    if isinstance(scan, str):
        return f"from marts.{scan}"
    if scan.site_file:
        require_site_file(connection, scan.site_file)
    model = catalogue().models[scan.model]
    groupings = catalogue().models["runs"].groupings if model.is_of_runs else model.groupings
    own = {name: groupings[name].column for name in scan.groupings if name in groupings}
    needed = {*own.values(), *scan.run_columns, *["run_key"] * ("host" in scan.groupings)}
    for mart in scan.marts or [model.mart]:
        present = connection.sql(f"from marts.{mart}").columns
        if not (absent := sorted(needed.difference(present))):
            break

    day = _first_known(scan.day) if scan.day else model.day
    usage = f"select *{f', {day} as date' * (day != 'date')} from marts.{mart}"
    choices = {"day": ["usage.date"]} | {name: [f"usage.{column}"] for name, column in own.items()}
    joins = []
    if absent:  # This is why a new grouping needs no column in any mart but fct_job_run.
        runs = f"select run_key, {', '.join(absent)} from marts.{catalogue().models['runs'].mart}"
        usage = f"select * from ({usage}) inner join ({runs}) using (run_key)"
    if model.is_of_runs:
        for bridge, alias, join, shares in _bridges(connection, scan.groupings):
            joins += [join] * bool(join)
            choices |= {name: [sql] for name, sql in shares.items()}
            for name, each in catalogue().models[bridge].groupings.items():
                if name in scan.groupings:
                    choices.setdefault(name, []).extend([f"{alias}.{each.column}"] * bool(join))
                    choices[name] += [f"usage.{each.otherwise}"] * bool(each.otherwise)
    if scan.period in ("hour", "day"):
        choices["period"] = ["usage.hour" if scan.period == "hour" else "usage.date"]
    elif scan.period:
        choices["period"] = [f"calendar.{scan.period}_start"]
        joins.append("left join marts.dim_date as calendar on usage.date = calendar.date")
    added = [f'{_first_known(sqls)} as "{name}"' for name, sqls in choices.items() if sqls != [f"usage.{name}"]]
    return f"select usage.*, {', '.join(added)} from ({usage}) as usage {' '.join(joins)}"


def _first_known(columns: Sequence[str]) -> str:
    return f"coalesce({', '.join(columns)})" if len(columns) > 1 else columns[0]


def _bridges(connection: DuckDBPyConnection, names: Collection[str]) -> Iterator[tuple[str, str, str, dict[str, str]]]:
    members, hosts = (catalogue().models[name] for name in ("memberships", "hosts"))
    join = f"inner join marts.{members.mart} as members on {macro_text(_MEMBERSHIP_JOIN)}"
    if "department" in names:
        require_site_file(connection, "membership")
        yield members.name, "members", join, {"department_share": "members.share"}
    elif members.groupings.keys() & set(names):
        has_members = has_site_file(connection, "membership")
        yield members.name, "members", f"{join} and members.is_main" * has_members, {}
    if "host" in names:
        shares = {
            "host_key": "hosts.host_key",
            "host_share": "coalesce(hosts.share, 1)",
            "host_count": "coalesce(hosts.host_count, 1)",
        }
        yield hosts.name, "hosts", f"left join marts.{hosts.mart} as hosts on usage.run_key = hosts.run_key", shares
