"""Small reads and writes of the raw schema: transactions, the log of changes and the stored settings."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.raw.shared_macros import macro_text

SETTING_DEFAULTS: dict[str, Any] = json.loads(macro_text("raw/setting_defaults.sql"))
"""Of the settings that models read. Plain dbt takes them from the same file."""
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


def stored_setting(connection: DuckDBPyConnection, name: str) -> str:
    (stored,) = one_row(connection, "select max(value) from raw.setting where name = ?", [name])
    return str(stored or SETTING_DEFAULTS[name])


def reporting_zone(connection: DuckDBPyConnection) -> str:
    return stored_setting(connection, "timezone")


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
