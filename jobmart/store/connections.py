"""Take turns at the warehouse file: one writer, or any number of readers, with a bounded wait."""

import errno
import os
import re
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

import duckdb
import portalocker
from duckdb import DuckDBPyConnection

from jobmart.settings import Settings, SettingsError
from jobmart.store.permissions import private_as, take_after
from jobmart.store.replacing import draft_of, replacing
from jobmart_loaders import JobmartError, as_stored, prepare_raw

T = TypeVar("T")

# DuckDB names a database after its file, and then cannot tell it from a schema of the same name.
_RESERVED_NAMES = ("raw", "staging", "intermediate", "marts", "seeds", "build", "main", "temp", "system")
OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}


class WarehouseBusyError(JobmartError):
    """Another process holds the warehouse."""


@dataclass(frozen=True)
class Writer:
    """The right to write, which lasts while the DuckDB file is opened and closed by us and by dbt."""

    settings: Settings
    lock: IO[str]
    umask: int
    """The user's own, for copies that are meant for others. All else is as private as the warehouse."""

    @contextmanager
    def connect(self, *, migrate: bool = True) -> Iterator[DuckDBPyConnection]:
        """A connection whose raw schema is ready, or without `migrate` is left as it is stored."""
        settings = self.settings
        with _patiently(
            settings, lambda: _open(settings, lambda: duckdb.connect(settings.db, config=OFFLINE))
        ) as opened:
            opened.execute("set global TimeZone = 'UTC'")
            _hide_progress_bar(opened)
            opened.execute(f"set memory_limit = '{settings.memory_limit}'")
            # Each checkpoint rewrites the last row group, and closing the file makes one anyway.
            opened.execute("set checkpoint_threshold = '256MiB'")
            if migrate:
                prepare_raw(opened)
            with as_stored(opened):
                yield opened


@contextmanager
def writing(settings: Settings, purpose: str) -> Iterator[Writer]:
    if settings.db.name.split(".")[0].lower() in _RESERVED_NAMES:
        raise SettingsError(
            f"{settings.db.name}: a warehouse cannot be named like one of its own parts. Choose another name."
        )
    with ExitStack() as stack:
        try:
            settings.db.parent.mkdir(parents=True, exist_ok=True)
            umask = stack.enter_context(private_as(settings.db))
            lock = stack.enter_context(_lock_path(settings).open("a+", encoding="utf-8"))
        except OSError as error:
            raise JobmartError(f"{settings.db}: cannot write in its folder ({error.strerror}).") from error
        _patiently(settings, lambda: _take(settings, lock, portalocker.LOCK_EX))
        lock.truncate(0)
        started = time.strftime("%Y-%m-%d %H:%M:%S")
        print(
            f"jobmart {purpose} (process {os.getpid()} on {socket.gethostname()}, since {started})",
            file=lock,
            flush=True,
        )
        stack.callback(lock.truncate, 0)
        if not settings.db.exists():
            _create(settings)
        with suppress(OSError):  # Whoever was let in to read the warehouse must be able to wait for it.
            take_after(_lock_path(settings), settings.db, at_least=0o600)
        yield Writer(settings, lock, umask)


@contextmanager
def reading(settings: Settings) -> Iterator[DuckDBPyConnection]:
    """A read-only connection. It keeps writers out only while it is open."""
    require_warehouse(settings)
    with ExitStack() as stack:
        # A copy of the warehouse has no lock file, and needs none.
        with suppress(FileNotFoundError, PermissionError):
            lock = stack.enter_context(_lock_path(settings).open(encoding="utf-8"))
            _patiently(settings, lambda: _take(settings, lock, portalocker.LOCK_SH))
        # Attaching, unlike connecting, works beside the caller's own connection with other options.
        spill = {"temp_directory": stack.enter_context(tempfile.TemporaryDirectory(prefix="jobmart-"))}
        connection = stack.enter_context(duckdb.connect(config=OFFLINE | spill))
        path = str(settings.db).replace("'", "''")
        attach = f"attach '{path}' as warehouse (type duckdb, read_only); use warehouse"
        _patiently(settings, lambda: _open(settings, lambda: connection.execute(attach)))
        connection.execute("set TimeZone = 'UTC'")
        _hide_progress_bar(connection)
        with as_stored(connection):
            yield connection


def is_part_of_warehouse(settings: Settings, path: Path) -> bool:
    """Its file, or one that comes and goes beside it."""
    parts = {settings.db.with_name(settings.db.name + end) for end in ("", ".wal", ".lock", ".tmp")}
    parts.add(draft_of(settings.db))
    return path.resolve() in parts or (path.exists() and path.samefile(settings.db))


def require_warehouse(settings: Settings) -> None:
    if not settings.db.is_file():
        raise JobmartError(
            f"there is no warehouse at {settings.db}. Run `jobmart load PATH` first, or name another with --db."
        )


def _create(settings: Settings) -> None:
    """DuckDB can never open a file whose making was cut off, so it is made beside its place."""
    with replacing(settings.db) as draft:
        _open(settings, lambda: duckdb.connect(draft, config=OFFLINE)).close()
        # DuckDB drops a log that it finds without its database, but would replay it into this one.
        settings.db.with_name(f"{settings.db.name}.wal").unlink(missing_ok=True)


def filter_before_lateral_joins(connection: DuckDBPyConnection, *, wanted: bool = True) -> None:
    """Otherwise DuckDB 2.0 reads all runs to find the rates that they need, however few of them are asked for."""
    with suppress(duckdb.CatalogException):  # A later DuckDB may drop it, and is then only slower.
        connection.execute(f"set session delim_join_as_cte = {not wanted}")


def _hide_progress_bar(connection: DuckDBPyConnection) -> None:
    with suppress(duckdb.InvalidInputException):  # In Jupyter without ipywidgets there is none, and this is refused.
        connection.execute("set enable_progress_bar = false")


def _lock_path(settings: Settings) -> Path:
    return settings.db.with_name(settings.db.name + ".lock")


def _take(settings: Settings, lock: IO[str], mode: portalocker.LockFlags) -> None:
    try:
        portalocker.lock(lock, mode | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked as error:
        holder = ""
        with suppress(OSError):
            holder = _lock_path(settings).read_text(encoding="utf-8").strip()
        raise WarehouseBusyError(holder or "a jobmart command or helper that is reading it") from error
    except portalocker.LockException as error:
        raise _cannot_lock(settings, error.__cause__ or error) from error


def _cannot_lock(settings: Settings, cause: BaseException) -> JobmartError:
    return JobmartError(
        f"the file system of {settings.db} cannot lock files ({cause}), so two commands could damage the warehouse. "
        "Keep it on a local disk, or mount this one with locks."
    )


def _open(settings: Settings, open_file: Callable[[], T]) -> T:
    try:
        return open_file()
    except duckdb.Error as error:
        if holder := re.search(r"lock is held in (.*?\(PID \d+\))|already open in\s+(.*?\(PID \d+\))", str(error)):
            raise WarehouseBusyError(holder[1] or holder[2]) from error
        if re.search("set lock|locks are not supported", str(error)):
            if any(
                sign in str(error) for sign in ("Conflicting lock", *map(os.strerror, (errno.EAGAIN, errno.EACCES)))
            ):
                raise WarehouseBusyError("another program") from error
            raise _cannot_lock(settings, error) from error
        raise JobmartError(f"{settings.db} cannot be opened as a warehouse: {error}") from error


def _patiently(settings: Settings, attempt: Callable[[], T]) -> T:
    deadline = time.monotonic() + settings.lock_wait_seconds
    is_announced = not sys.stderr.isatty()
    while True:
        try:
            return attempt()
        except WarehouseBusyError as holder:
            if time.monotonic() >= deadline:
                raise WarehouseBusyError(
                    f"{settings.db} is still held by {holder} after {settings.lock_wait_seconds:g} s. "
                    "Let it finish or close its connection, or raise the setting lock_wait_seconds."
                ) from holder
            if not is_announced:
                print(f"Waiting for {holder} ...", file=sys.stderr)
                is_announced = True
            time.sleep(0.1)
