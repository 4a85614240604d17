"""Write a DuckDB file beside its place, and move it there whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import literal
from jobmart_loaders import JobmartError


@contextmanager
def replacing(connection: DuckDBPyConnection, path: Path, options: str = "") -> Iterator[Path]:
    """Attaches a new file as `jobmart_copy`. Whoever has the old file open goes on reading it."""
    # The name is fixed, so that a run which was killed leaves nothing that the next does not clear.
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove(draft)
        connection.execute(f"attach {literal(draft)} as jobmart_copy (type duckdb{options})")
        try:
            yield draft
            connection.execute("checkpoint jobmart_copy")
        finally:
            with suppress(duckdb.Error):
                connection.execute("detach jobmart_copy")
        with suppress(OSError):
            shutil.copymode(path, draft)
            if os.name == "posix":  # The readers may depend on its group.
                os.chown(draft, -1, path.stat().st_gid)
        _log_of(path).unlink(missing_ok=True)
        draft.replace(path)
    except OSError as error:
        raise JobmartError(f"{path} could not be written ({error.strerror}). The file from before stays.") from error
    finally:
        with suppress(OSError):
            _remove(draft)


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    _log_of(path).unlink(missing_ok=True)
