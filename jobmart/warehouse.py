"""Read a warehouse from Python."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.access import reading, require_warehouse
from jobmart.building import marts_are_behind
from jobmart.settings import Settings, read_settings
from jobmart.usage import ArgumentError, Day, Names, usage_query
from jobmart_loaders import JobmartError

if TYPE_CHECKING:
    import polars as pl


class StaleMartsWarning(UserWarning):
    """The answer leaves out records or settings that are loaded but not yet built."""


def connect(db: str | os.PathLike[str] | None = None, *, config: str | os.PathLike[str] | None = None) -> Warehouse:
    """Open a warehouse for reading: `db`, else $JOBMART_DB, else the setting, else warehouse.duckdb."""
    return Warehouse(read_settings(db, config))


class Warehouse:
    """Each call opens the file and closes it again, so an idle notebook never blocks a load."""

    def __init__(self, settings: Settings) -> None:
        require_warehouse(settings)
        self._settings = settings

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    @property
    def path(self) -> Path:
        return self._settings.db

    def usage(
        self, by: Names = None, period: str | None = None, start: Day = None, end: Day = None, cluster: Names = None
    ) -> pl.DataFrame:
        """Jobs that ended, and core, GPU and CPU hours, largest first.

        `by` takes any of user, group, queue, account and cluster. `period` is day, week, month, quarter or year,
        and adds a column with each period's first day. `start` and `end` are inclusive days in the reporting
        zone; a run that crosses one counts by the part inside.
        """
        query = usage_query(by, period, start, end, cluster)
        with self._marts("fct_usage_daily") as connection:
            frame: pl.DataFrame = connection.sql(query.sql, params=query.parameters).pl()
        return frame

    def tables(self) -> list[str]:
        """The names of the marts."""
        with reading(self._settings) as connection:
            return _mart_names(connection)

    def table(self, name: str) -> pl.LazyFrame:
        """A mart, read when it is collected. Filters, the choice of columns and limits run in DuckDB."""
        from polars.io.plugins import register_io_source

        def scan(connection: DuckDBPyConnection) -> pl.LazyFrame:
            frame: pl.LazyFrame = connection.sql(f'from marts."{name}"').pl(lazy=True)
            return frame

        def read(
            columns: list[str] | None, predicate: pl.Expr | None, rows: int | None, _batch_size: int | None
        ) -> Iterator[pl.DataFrame]:
            with reading(self._settings) as connection:
                frame = scan(connection)
                frame = frame if rows is None else frame.head(rows)
                frame = frame if predicate is None else frame.filter(predicate)
                whole = (frame if columns is None else frame.select(columns)).collect()
            yield whole  # Only now, so that a reader who stops early leaves no connection open.

        with self._marts(name) as connection:
            return register_io_source(read, schema=scan(connection).collect_schema())

    @contextmanager
    def _marts(self, needed: str) -> Iterator[DuckDBPyConnection]:
        with reading(self._settings) as connection:
            names = _mart_names(connection)
            is_behind = marts_are_behind(connection)
            if needed not in names:
                if is_behind or not names:
                    raise JobmartError(f"{self.path} has no {needed} yet. Run `jobmart build`.")
                raise ArgumentError(f"there is no mart {needed!r}. Choose from {', '.join(names)}.")
            if is_behind:
                message = "the marts are behind the loaded records, so figures may be short. Run `jobmart build`."
                warnings.warn(message, StaleMartsWarning, stacklevel=4)
            yield connection


def _mart_names(connection: DuckDBPyConnection) -> list[str]:
    query = "select table_name from information_schema.tables where table_schema = 'marts' order by 1"
    return [name for (name,) in connection.execute(query).fetchall()]
