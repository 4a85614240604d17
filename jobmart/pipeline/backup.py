"""Copy the whole warehouse, as it stands between two loads."""

import stat
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.settings import Settings
from jobmart.sharing.files import attached, is_in_use_as_warehouse, log_of
from jobmart.store.connections import is_part_of_warehouse, require_warehouse, writing
from jobmart.store.replacing import replacing
from jobmart.store.sql_text import quoted
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import KNOWN_LOADS, one_row

# What a warehouse lacks that was begun again, or restored from an older backup. Each query finds it in the file.
_ONLY_IN_FILE = {
    "a closed month": """select month, closed_at from jobmart_earlier.raw.statement
        except select month, closed_at from raw.statement""",
    "lines of a closed month": """select date, quantity, amount from jobmart_earlier.raw.statement_line
        except all select date, quantity, amount from raw.statement_line""",
    "loads": f"select load_id, loaded_at from jobmart_earlier.raw.load except ({KNOWN_LOADS})",
    "a key of pseudonyms": "from jobmart_earlier.raw.secret except from raw.secret",
}


def back_up(settings: Settings, path: Path) -> None:
    """Copying rows, not bytes, checks every block and leaves the free ones behind."""
    require_warehouse(settings)
    path = path.resolve()
    with writing(settings, "backup") as writer, writer.connect(migrate=False) as connection:
        if reason := _reason_to_keep(connection, settings, path):
            raise JobmartError(f"{path} {reason}, so it is left alone. Name another file.")
        (warehouse,) = one_row(connection, "select current_database()")
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds command lines and the key of the pseudonyms.
        with replacing(path, new_mode=0o600, withheld=stat.S_IRWXO) as draft:
            with attached(connection, draft, "jobmart_copy", ""):
                connection.execute(f"copy from database {quoted(warehouse)} to jobmart_copy; checkpoint jobmart_copy")
            log_of(path).unlink(missing_ok=True)


def _reason_to_keep(connection: DuckDBPyConnection, settings: Settings, path: Path) -> str | None:
    """Cron must not replace the one good copy of anything."""
    if is_part_of_warehouse(settings, path) or (path.exists() and is_in_use_as_warehouse(path)):
        return "belongs to a warehouse in use"
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return None
    if path.is_file():
        try:
            with attached(connection, path, "jobmart_earlier", ", read_only"):
                lost = [what for what, query in _ONLY_IN_FILE.items() if connection.execute(query).fetchall()]
            return f"holds {lost[0]} that this warehouse lacks" if lost else None
        except duckdb.Error:
            pass
    return "is no earlier backup of this warehouse"
