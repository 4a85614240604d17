"""The raw schema: its tables, its format version and the settings stored in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import JobmartError
from jobmart_loaders.schedulers.registry import FORMATS

FORMAT_VERSION = 1
KNOWN_LOADS = "select load_id, loaded_at from raw.load union all select load_id, loaded_at from raw.unload"
"""Every load that this warehouse ever made. They tell its backups and copies from another's."""

SettingKey = tuple[str, str | None]
"""A setting's name, and the cluster that it is for. None is the whole warehouse."""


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
            macro = (files("jobmart_loaders") / "tables" / f"{name}.sql").read_text(encoding="utf-8")
            connection.execute("\n".join(macro.splitlines()[1:-1]))


def reporting_zone(connection: DuckDBPyConnection) -> str:
    return str(one_row(connection, "select coalesce(max(value), 'UTC') from raw.setting where name = 'timezone'")[0])


def next_change_id(connection: DuckDBPyConnection) -> int:
    return int(one_row(connection, "select coalesce(max(change_id), 0) + 1 from raw.change")[0])


def note_change(connection: DuckDBPyConnection) -> None:
    """Put the marts behind, for a change that is to no job's records."""
    connection.execute("insert into raw.change (change_id) values (?)", [next_change_id(connection)])


def stored_settings(connection: DuckDBPyConnection) -> dict[SettingKey, str]:
    rows = connection.execute("select name, cluster, value from raw.setting").fetchall()
    return {(name, cluster): value for name, cluster, value in rows}


def store_settings(connection: DuckDBPyConnection, settings: Mapping[SettingKey, str]) -> None:
    """Replace them all. Call it in a transaction."""
    connection.execute("delete from raw.setting")
    for key, value in settings.items():
        connection.execute("insert into raw.setting values (?, ?, ?)", [*key, value])
