"""Frames as a scan would give them, written by hand. A column that a row leaves out is NULL."""

from datetime import UTC, date, datetime, timedelta

import duckdb
import polars as pl

from jobmart.store.columns import declared_marts

HOUR = 3600
DAY = date(2024, 3, 1)


def at(hours):
    return datetime(2024, 3, 1, tzinfo=UTC) + timedelta(hours=hours)


def frame(mart, *rows, **in_every_row):
    """Names that the mart lacks, such as `user` and `host_share`, stand for the columns that a scan adds."""
    columns = ", ".join(f'null::{each.type} as "{name}"' for name, each in declared_marts()[mart].columns.items())
    with duckdb.connect() as connection:
        schema = connection.execute("set TimeZone = 'UTC'").sql(f"select {columns}").pl().schema
    rows = [{"day": DAY} | in_every_row | row for row in rows]
    added = pl.from_dicts([{"day": DAY}, *rows]).drop(schema, strict=False).schema
    return pl.from_dicts(rows, schema={**schema, **added}).lazy()


def columns(answer, names):
    rows = [tuple(round(x, 6) if isinstance(x, float) else x for x in row) for row in answer[names.split()].rows()]
    return [row[0] if len(row) == 1 else row for row in rows]
