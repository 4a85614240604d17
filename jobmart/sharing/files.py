"""Attach, recognise and replace DuckDB files other than the warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import literal
from jobmart.store.replacing import replacing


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


@contextmanager
def replacing_database(
    connection: DuckDBPyConnection, path: Path, options: str = "", *, new_mode: int, withheld: int = 0
) -> Iterator[None]:
    """Attaches the new file as `jobmart_copy`."""
    with replacing(path, new_mode=new_mode, withheld=withheld) as draft:
        with attached(connection, draft, "jobmart_copy", options):
            yield
            connection.execute("checkpoint jobmart_copy")
        log_of(path).unlink(missing_ok=True)
