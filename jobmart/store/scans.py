"""Give a mart to polars as a LazyFrame. DuckDB applies the filters and reads only the columns that are used."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

import duckdb
import polars as pl
import pyarrow as pa
from duckdb import DuckDBPyConnection
from polars.io.plugins import register_io_source

from jobmart.store.connections import filter_before_lateral_joins
from jobmart.store.pricing import CARD
from jobmart.store.scan import NearJob, Scan, Scans
from jobmart.store.scan_query import narrowing_of, query_of
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row

Batches = Iterator[pl.DataFrame]
# The rest is for polars. DuckDB would fill all that it is given with blocks that the system caches anyway.
_SHARE_OF_MEMORY = 0.4
_BYTES_A_THREAD = 100 << 20


def keep_within(connection: DuckDBPyConnection, memory_limit: str) -> None:
    """Each thread needs memory that cannot be spilled, so a machine with many cores may not use them all."""
    whole, cores = one_row(connection, "select parse_formatted_bytes(?), current_setting('threads')", [memory_limit])
    own = max(int(whole * _SHARE_OF_MEMORY), 2 * _BYTES_A_THREAD)
    connection.execute(f"set threads = {min(cores, own // _BYTES_A_THREAD)}; set memory_limit = '{own}B'")


@contextmanager
def scanning(connection: DuckDBPyConnection, scans: Scans) -> Iterator[dict[str, pl.LazyFrame]]:
    """A frame for each scan. They can be collected until the block ends."""
    cursors: list[DuckDBPyConnection] = []
    is_open, opening = True, Lock()
    cards = [each.rates for each in scans.values() if isinstance(each, Scan) and isinstance(each.rates, pa.Table)]
    for card in cards:
        connection.register(CARD, card)
    (use,) = one_row(connection, """select 'use "' || replace(current_database(), '"', '""') || '"' """)

    def opened(query: str, scan: object) -> pl.LazyFrame:
        with opening:
            if not is_open:
                raise JobmartError("a scan was read after its connection was closed.")
            cursors.append(cursor := connection.cursor())
            cursor.execute(f"{use}; set TimeZone = 'UTC'; set session preserve_insertion_order = false")
            if "fct_charge_daily" not in query:  # It reads no runs, and would take twice as long.
                filter_before_lateral_joins(cursor)
            if isinstance(scan, NearJob):
                cursor.execute(narrowing_of(scan))
            for card in cards:
                cursor.register(CARD, card)
            frame: pl.LazyFrame = cursor.sql(query).pl(lazy=True)
            return frame

    def source(scan: Scan | NearJob | str) -> pl.LazyFrame:
        """A connection streams one result at a time, so each reading of the frame gets its own."""
        query, unread = query_of(connection, scan.mart if isinstance(scan, NearJob) else scan), list[pl.LazyFrame]()

        @cache
        def schema() -> pl.Schema:
            unread.append(first := opened(query, scan))
            return first.collect_schema()

        def read(columns: list[str] | None, predicate: pl.Expr | None, rows: int | None, _: int | None) -> Batches:
            frame = unread.pop() if unread else opened(query, scan)
            yield from narrowed(frame, columns, predicate, rows).collect_batches()

        # A whole mart is often read for a rare case alone, so it is opened only then.
        return register_io_source(read, schema=schema() if isinstance(scan, Scan) else schema, is_pure=True)

    try:
        yield {name: source(scan) for name, scan in scans.items() if _is_built(connection, scan)}
    finally:
        with opening:
            is_open = False
        for cursor in cursors:
            _close(cursor)


def _is_built(connection: DuckDBPyConnection, scan: object) -> bool:
    if isinstance(scan, Scan) and scan.is_optional:
        try:
            query_of(connection, scan)
        except duckdb.CatalogException:
            return False
    return True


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
