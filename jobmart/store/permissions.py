"""Who may read the files that we write: never more people than before."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def with_umask(umask: int) -> Iterator[int]:
    """Gives the umask from before."""
    before = os.umask(umask)
    try:
        yield before
    finally:
        os.umask(before)


@contextmanager
def private_as(warehouse: Path) -> Iterator[int]:
    """Keep new files from whoever cannot read the warehouse, which for a new one is all but its owner.

    Only the umask reaches the log and the temporary files that DuckDB makes, here and in dbt. Gives the user's own.
    """
    mode = warehouse.stat().st_mode if warehouse.exists() else 0
    shut_out = (0 if mode & stat.S_IRGRP else stat.S_IRWXG) | (0 if mode & stat.S_IROTH else stat.S_IRWXO)
    with with_umask(0o077) as users_own:
        os.umask(users_own | shut_out)
        yield users_own


def take_after(path: Path, model: Path, *, at_least: int = 0) -> None:
    """Give a file or folder the owner, group, mode and access list of another, as far as we may."""
    wanted, own = model.stat(), path.stat()
    if os.name == "posix":
        for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):  # A file system with no permissions of its own refuses.
        shutil.copystat(model, path)
        os.utime(path, ns=(own.st_atime_ns, own.st_mtime_ns))
    # What one group was allowed must not pass to another.
    withheld = 0 if path.stat().st_gid == wanted.st_gid else stat.S_IRWXG & ~(wanted.st_mode << 3)
    set_mode(path, stat.S_IMODE(wanted.st_mode) & ~withheld | at_least)


def set_mode(path: Path, mode: int) -> None:
    with suppress(OSError):  # As above.
        path.chmod(mode)
