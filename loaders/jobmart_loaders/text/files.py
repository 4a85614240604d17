"""Find the files that a path names, and open them as plain bytes whatever their compression."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from jobmart_loaders.errors import LoadError, UnreadableError
from jobmart_loaders.text.decoding import as_utf8

_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ\x00": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda stream: pa.CompressedInputStream(stream, "zstd"),
    b"\x50\x2a\x4d\x18": lambda stream: pa.CompressedInputStream(stream, "zstd"),  # As pzstd starts a file.
}
_TAR_MAGIC = slice(257, 262)
_MOST_LAYERS = 3
_BUFFER_BYTES = 256 << 10
_SEAM_BYTES = 4096

READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, UnicodeError, pa.ArrowException)


@dataclass(frozen=True)
class Source:
    """A file to load. `name` is what the ledger and the messages call it."""

    name: str
    path: Path
    is_stream: bool = False
    is_in_folder: bool = False
    """True if it was only found in a folder that the user named."""

    @classmethod
    def file(cls, path: Path, *, is_in_folder: bool = False) -> "Source":
        # A name on disk need not be UTF-8, but the ledger's text must be.
        return cls(os.fsencode(path.absolute()).decode(errors="backslashreplace"), path, is_in_folder=is_in_folder)

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0  # Landing it will say why.

    def stamp(self) -> str | None:
        """Text that changes whenever the file does."""
        if self.is_stream:
            return None
        status = self.path.stat()
        return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


@dataclass(frozen=True)
class Content:
    """An open source: uncompressed bytes, with UTF-16 turned into UTF-8."""

    stream: io.BufferedReader
    on_disk: IO[bytes]

    def position(self) -> int:
        """How far the file on disk has been read."""
        return 0 if self.on_disk.closed else self.on_disk.tell()


def find_files(path: Path) -> Iterator[Path | LoadError]:
    """The file itself, or those below a folder in name order, less hidden ones."""
    visited: set[Path] = set()

    def walk(entry: Path) -> Iterator[Path | LoadError]:
        try:
            if not entry.is_dir():
                entry.stat()
                # A pipe that was named is read. One that merely lies in a folder would block for ever.
                if entry == path or entry.is_file():
                    yield entry
            elif entry.resolve() not in visited:
                visited.add(entry.resolve())
                for child in sorted(entry.iterdir()):
                    if not child.name.startswith("."):
                        yield from walk(child)
        except OSError as error:
            yield LoadError(str(entry), f"{error.strerror}. Check the path and its permissions.")

    return walk(path)


@contextmanager
def spooled(name: str, stream: IO[bytes]) -> Iterator[Source]:
    """A pipe as a source. It goes to a temporary file, because landing reads the start twice."""
    with tempfile.TemporaryDirectory(prefix="jobmart-") as folder:
        path = Path(folder) / "stream"
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield Source(name, path, is_stream=True)


@contextmanager
def open_content(source: Source) -> Iterator[Content]:
    with ExitStack() as stack:
        on_disk = stack.enter_context(source.path.open("rb", buffering=0))
        stream: io.BufferedReader[Any] = io.BufferedReader(_UntilRewritten(on_disk), _BUFFER_BYTES)
        for _ in range(_MOST_LAYERS):
            start = stream.peek(8)
            magic = next((magic for magic in _DECOMPRESSORS if start.startswith(magic)), None)
            if magic is None:
                break
            stream = io.BufferedReader(stack.enter_context(_DECOMPRESSORS[magic](stream)))
        start = stream.peek(_TAR_MAGIC.stop)
        if start.startswith(b"\xd0\xcf\x11\xe0") or source.path.suffix.lower() in (".xlsx", ".ods"):
            raise UnreadableError("this is a workbook. Save its sheet as CSV and load that.")
        if start.startswith(b"PK\x03\x04") or start[_TAR_MAGIC] == b"ustar":
            raise UnreadableError("this is a zip or tar archive. Unpack it and load the folder.")
        yield Content(as_utf8(stream), on_disk)


@contextmanager
def blamed_on(source: Source) -> Iterator[None]:
    """Name the file in whatever goes wrong while it is read."""
    try:
        yield
    except UnreadableError as error:
        raise LoadError(source.name, error.cause, error.line_number) from error
    except READ_ERRORS as error:
        if isinstance(error, OSError) and error.strerror:
            raise LoadError(source.name, f"{error.strerror}. Check the path and its permissions.") from error
        raise LoadError(
            source.name, f"it is damaged or cut off ({error}). Load a whole copy, or unpack what is left and load that."
        ) from error


class _UntilRewritten(io.RawIOBase):
    """Ends where the file was truncated under us. Half an old line and half a new one could pass for a record."""

    def __init__(self, file: io.FileIO) -> None:
        self._file = file
        self._seam = b""
        self._has_ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._has_ended:
            return 0
        start = self._file.tell()
        size = self._file.readinto(buffer) or 0
        self._file.seek(start - len(self._seam))
        self._has_ended = not size or self._file.read(len(self._seam)) != self._seam
        if self._has_ended:
            return 0
        self._file.seek(start + size)
        self._seam = (self._seam + bytes(buffer[max(0, size - _SEAM_BYTES) : size]))[-_SEAM_BYTES:]
        return size
