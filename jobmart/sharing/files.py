"""Attach and recognise DuckDB files other than the warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.store.sql_text import literal


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def is_in_use_as_warehouse(path: Path) -> bool:
    return path.with_name(f"{path.name}.lock").exists()


@contextmanager
def attached(connection: DuckDBPyConnection, path: Path, name: str, options: str) -> Iterator[None]:
    connection.execute(f"attach {literal(path)} as {name} (type duckdb{options})")
    try:
        yield
    finally:
        with suppress(duckdb.Error):
            connection.execute(f"detach {name}")
