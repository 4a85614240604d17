"""Copy the whole warehouse, as it stands between two loads."""

import shutil
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.settings import Settings
from jobmart.sharing.files import replacing
from jobmart.sharing.marts import literal, quoted
from jobmart_loaders import JobmartError
from jobmart_loaders.schema import one_row


def back_up(connection: DuckDBPyConnection, settings: Settings, path: Path) -> None:
    """Copying rows, not bytes, checks every block and leaves the free ones behind."""
    if path.exists() and not _is_earlier_backup(connection, settings, path):
        raise JobmartError(f"{path} is no earlier backup of this warehouse, so it is left alone. Name another file.")
    (warehouse,) = one_row(connection, "select current_database()")
    with replacing(connection, path) as draft:
        shutil.copymode(settings.db, draft)  # It holds command lines and the key of the pseudonyms.
        connection.execute(f"copy from database {quoted(warehouse)} to jobmart_copy")


def _is_earlier_backup(connection: DuckDBPyConnection, settings: Settings, path: Path) -> bool:
    """If the warehouse was lost and begun again, cron must not replace the one good copy."""
    if path.samefile(settings.db):
        return False
    if path.stat().st_size == 0:
        return True
    try:
        connection.execute(f"attach {literal(path)} as jobmart_earlier (type duckdb, read_only)")
        unknown_loads = connection.execute(
            """select load_id, loaded_at from jobmart_earlier.raw.load
            except select load_id, loaded_at from raw.load except select load_id, loaded_at from raw.unload"""
        )
        return not unknown_loads.fetchall()
    except duckdb.Error:
        return False
    finally:
        connection.execute("detach database if exists jobmart_earlier")
