"""Write a DuckDB file beside its place, and move it there whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import literal
from jobmart.store.permissions import set_mode, take_after
from jobmart_loaders import JobmartError


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """Nobody else can look into it. Its name is fixed, so that the next run clears what a killed one left."""
    if folder.is_file():
        folder.unlink()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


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
def replacing(
    connection: DuckDBPyConnection, path: Path, options: str = "", *, new_mode: int, withheld: int = 0
) -> Iterator[None]:
    """Attaches a new file as `jobmart_copy`. Whoever has the old file open goes on reading it.

    It gets the old file's permissions less those `withheld`, or `new_mode` if it is the first.
    """
    try:
        with scratch_folder(draft_of(path)) as folder:
            draft = folder / path.name
            with attached(connection, draft, "jobmart_copy", options):
                yield
                connection.execute("checkpoint jobmart_copy")
            if path.exists():
                take_after(draft, path)
            set_mode(draft, draft.stat().st_mode & ~withheld if path.exists() else new_mode)
            log_of(path).unlink(missing_ok=True)
            draft.replace(path)
    except OSError as error:
        raise JobmartError(f"{path} could not be written ({error.strerror}). The file from before stays.") from error
