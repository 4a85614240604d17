"""Take turns at the warehouse file: one writer, or any number of readers, with a bounded wait."""

import os
import re
import socket
import sys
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
from jobmart_loaders import JobmartError, check_format, prepare_raw, store_settings

T = TypeVar("T")

# DuckDB names a database after its file, and then cannot tell it from a schema of the same name.
_RESERVED_NAMES = ("raw", "staging", "intermediate", "marts", "seeds", "build", "main", "temp", "system")
_OFFLINE: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False}


class WarehouseBusyError(JobmartError):
    """Another process holds the warehouse."""


@dataclass(frozen=True)
class Writer:
    """The right to write, which lasts while the DuckDB file is opened and closed by us and by dbt."""

    settings: Settings
    lock: IO[str]

    @contextmanager
    def connect(self) -> Iterator[DuckDBPyConnection]:
        """A connection whose raw schema is ready."""
        settings = self.settings
        with _patiently(
            settings, lambda: _open(settings, lambda: duckdb.connect(settings.db, config=_OFFLINE))
        ) as opened:
            opened.execute("set global TimeZone = 'UTC'")
            _hide_progress_bar(opened)
            opened.execute(f"set memory_limit = '{settings.memory_limit}'")
            # Each checkpoint rewrites the last row group, and closing the file makes one anyway.
            opened.execute("set checkpoint_threshold = '256MiB'")
            prepare_raw(opened)
            yield opened

    def store_settings(self, connection: DuckDBPyConnection) -> None:
        # With no settings file, the warehouse keeps what it has: cron may start in another folder.
        if self.settings.file:
            store_settings(connection, self.settings.for_models())


@contextmanager
def writing(settings: Settings, purpose: str) -> Iterator[Writer]:
    if settings.db.name.split(".")[0].lower() in _RESERVED_NAMES:
        raise SettingsError(
            f"{settings.db.name}: a warehouse cannot be named like one of its own parts. Choose another name."
        )
    with ExitStack() as stack:
        try:
            settings.db.parent.mkdir(parents=True, exist_ok=True)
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
        yield Writer(settings, lock)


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
        connection = stack.enter_context(duckdb.connect(config=_OFFLINE))
        path = str(settings.db).replace("'", "''")
        attach = f"attach '{path}' as warehouse (type duckdb, read_only); use warehouse"
        _patiently(settings, lambda: _open(settings, lambda: connection.execute(attach)))
        connection.execute("set TimeZone = 'UTC'")
        _hide_progress_bar(connection)
        check_format(connection)
        yield connection


def require_warehouse(settings: Settings) -> None:
    if not settings.db.is_file():
        raise JobmartError(
            f"there is no warehouse at {settings.db}. Run `jobmart load PATH` first, or name another with --db."
        )


def _create(settings: Settings) -> None:
    """DuckDB can never open a file whose making was cut off, so it is made beside its place."""
    draft = settings.db.with_name(f"{settings.db.name}.draft")
    draft.unlink(missing_ok=True)
    try:
        _open(settings, lambda: duckdb.connect(draft, config=_OFFLINE)).close()
        # DuckDB drops a log that it finds without its database, but would replay it into this one.
        settings.db.with_name(f"{settings.db.name}.wal").unlink(missing_ok=True)
        draft.replace(settings.db)
    finally:
        draft.unlink(missing_ok=True)


def _hide_progress_bar(connection: DuckDBPyConnection) -> None:
    with suppress(duckdb.InvalidInputException):  # In Jupyter without ipywidgets there is none, and this is refused.
        connection.execute("set enable_progress_bar = false")


def _lock_path(settings: Settings) -> Path:
    return settings.db.with_name(settings.db.name + ".lock")


def _take(settings: Settings, lock: IO[str], mode: portalocker.LockFlags) -> None:
    try:
        portalocker.lock(lock, mode | portalocker.LOCK_NB)
    except portalocker.LockException as error:
        holder = ""
        with suppress(OSError):
            holder = _lock_path(settings).read_text(encoding="utf-8").strip()
        raise WarehouseBusyError(holder or "a jobmart command or helper that is reading it") from error


def _open(settings: Settings, open_file: Callable[[], T]) -> T:
    try:
        return open_file()
    except duckdb.Error as error:
        if holder := re.search(r"lock is held in (.*?\(PID \d+\))|already open in\s+(.*?\(PID \d+\))", str(error)):
            raise WarehouseBusyError(holder[1] or holder[2]) from error
        if "set lock" in str(error):
            raise WarehouseBusyError("another program") from error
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
