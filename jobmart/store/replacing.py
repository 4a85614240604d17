"""The one way to replace a file: write it elsewhere, and move it into place whole."""

import errno
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import xxhash

from jobmart.store.permissions import set_mode, take_after
from jobmart_loaders import JobmartError


@contextmanager
def replacing(path: Path, *, new_mode: int | None = None, withheld: int = 0) -> Iterator[Path]:
    """Gives a path to write to, which becomes `path` if all goes well. The caller checks that it may be replaced."""
    try:
        with scratch_folder(draft_of(path)) as folder:
            yield folder / path.name
            put_in_place(folder / path.name, path, new_mode=new_mode, withheld=withheld)
    except OSError as error:
        stays = " The file from before stays." * path.exists()
        raise JobmartError(f"{path} could not be written ({error.strerror}).{stays}") from error


def put_in_place(
    draft: Path, path: Path, *, neighbour: Path | None = None, new_mode: int | None = None, withheld: int = 0
) -> None:
    """Whoever has the old file open goes on reading it.

    The new one gets the old one's permissions, less those `withheld`. If it is the first, it gets its `neighbour`'s,
    or else `new_mode`, or else keeps those that it was made with.
    """
    if model := path if path.exists() else neighbour:
        take_after(draft, model)
        set_mode(draft, draft.stat().st_mode & ~withheld)
    elif new_mode is not None:
        set_mode(draft, new_mode)
    try:
        draft.replace(path)
    except OSError as error:
        if error.errno not in (errno.EXDEV, errno.EBUSY):
            raise
        shutil.move(draft, path)  # The file or its folder is a mount of its own, so only a copy can get there.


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


def stamp_of(files: Iterable[Path]) -> str:
    """Changes when one of the files is written, replaced or removed."""
    found = [(str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in files if file.exists()]
    return xxhash.xxh3_128_hexdigest(ascii(found).encode())
