"""The raw schema: its tables, its format version and the settings stored in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import JobmartError
from jobmart_loaders.formats import FORMATS

FORMAT_VERSION = 1

StoredSetting = tuple[str, str | None, str]
"""A setting's name, the cluster it is for (None: all) and its value."""


def one_row(connection: DuckDBPyConnection, query: str, parameters: object = None) -> tuple[Any, ...]:
    (row,) = connection.execute(query, parameters).fetchall()
    return row


@contextmanager
def transaction(connection: DuckDBPyConnection) -> Iterator[None]:
    connection.begin()
    try:
        yield
    except BaseException:
        # After a fatal error there is nothing left to roll back, and the first error says more.
        with suppress(duckdb.Error):
            connection.rollback()
        raise
    connection.commit()


def check_format(connection: DuckDBPyConnection) -> bool:
    """Whether the database has a raw schema. One written by a later release is refused."""
    try:
        (version,) = one_row(connection, "select max(version) from raw.format")
    except duckdb.CatalogException:
        return False
    if version is not None and version > FORMAT_VERSION:
        raise JobmartError(
            f"the warehouse has format version {version}, newer than this jobmart reads "
            f"({FORMAT_VERSION}). Upgrade jobmart."
        )
    return True


def prepare_raw(connection: DuckDBPyConnection) -> None:
    """Create the raw tables that are missing."""
    check_format(connection)
    with transaction(connection):
        for name in ("ledger", "site", *FORMATS):
            # Each file is plain SQL between two lines that make it a macro for dbt's start hook.
            macro = (files(__package__) / "tables" / f"{name}.sql").read_text(encoding="utf-8")
            connection.execute("\n".join(macro.splitlines()[1:-1]))


def reporting_zone(connection: DuckDBPyConnection) -> str:
    return str(one_row(connection, "select coalesce(max(value), 'UTC') from raw.setting where name = 'timezone'")[0])


def next_change_id(connection: DuckDBPyConnection) -> int:
    return int(one_row(connection, "select coalesce(max(change_id), 0) + 1 from raw.change")[0])


def note_change(connection: DuckDBPyConnection) -> None:
    """Put the marts behind, for a change that is to no job's records."""
    connection.execute("insert into raw.change (change_id) values (?)", [next_change_id(connection)])


def store_settings(connection: DuckDBPyConnection, settings: Iterable[StoredSetting]) -> None:
    """Replace the stored settings. A difference is a change that the models must catch up with."""
    wanted = set(settings)
    if wanted == set(connection.execute("select name, cluster, value from raw.setting").fetchall()):
        return
    with transaction(connection):
        connection.execute("delete from raw.setting")
        for setting in wanted:
            connection.execute("insert into raw.setting values (?, ?, ?)", setting)
        note_change(connection)
