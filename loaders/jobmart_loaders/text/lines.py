"""Cut a stream of bytes into batches of numbered lines, in bounded memory."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO, TextIO

import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.text.decoding import STRAY_BYTES, decode

# One row group of DuckDB. Smaller ones would be merged later, which writes them twice.
BATCH_LINES = 122_880
BATCH_BYTES = 96 << 20
READ_BYTES = 4 << 20
LINE_BITS = 40
MAX_LINE_BYTES = 64 << 20
HEAD_BYTES = 256 << 10
HEAD_LINES = 200
MOST_LINES_BEFORE_HEAD = 1_000_000
_ESCAPES = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_PIECES_PER_TABLE = 2048
PADDING = " \r\0"  # Not tabs, which can be delimiters. A crash can leave NUL bytes before a line.


def as_text(stream: IO[bytes]) -> TextIO:
    """Decoded for hashing, a piece at a time, with its line ends as they are."""
    return _BoundedText(stream, encoding="utf-8-sig", errors=STRAY_BYTES, newline="\n")


class _BoundedText(io.TextIOWrapper):
    _line_number = 0

    def __next__(self) -> str:  # type: ignore[override]
        line = self.readline(MAX_LINE_BYTES)
        self._line_number += 1
        if len(line) == MAX_LINE_BYTES:
            raise _too_long(self._line_number)
        if not (line := line.strip("\0")):
            raise StopIteration
        return line


def _too_long(line_number: int) -> UnreadableError:
    return UnreadableError(
        f"the line is longer than {MAX_LINE_BYTES >> 20} MiB, which no accounting record is. "
        "Check that this is a log, or remove the line.",
        line_number,
    )


def head_lines(stream: IO[bytes]) -> list[str]:
    """The first lines that are neither blank nor comments: enough to tell the format."""
    lines: list[str] = []
    size = lines_passed = line_bytes = 0
    while size < HEAD_BYTES and len(lines) < HEAD_LINES and (data := stream.readline(HEAD_BYTES)):
        line = decode(data, for_hashing=True).strip(PADDING + "\n")
        if not lines and not data.endswith(b"\n") and "\r" in line:
            raise UnreadableError("its lines end in a bare carriage return. Convert them to newlines.")
        if line.strip() and not line.startswith("#"):
            lines.append(line)
            size += len(data)
        lines_passed, line_bytes = (
            (lines_passed + 1, 0) if data.endswith(b"\n") else (lines_passed, line_bytes + len(data))
        )
        if line_bytes > MAX_LINE_BYTES:
            raise _too_long(lines_passed + 1)
        if lines_passed > MOST_LINES_BEFORE_HEAD:
            raise UnreadableError(f"it starts with {lines_passed - 1:,} blank lines or comments, which no log does.")
    return lines


@dataclass(frozen=True)
class LineBatch:
    table: pa.Table
    """`place` (the load's id above LINE_BITS, the line number below) and `line`, less its outer white space."""
    is_cut: bool
    """True for the one last line of a file that does not end in a newline."""


def lines_of(lines: pa.Table, load_id: int) -> pa.Table:
    return lines.filter(pc.equal(pc.shift_right(lines["place"], LINE_BITS), load_id))


class LineReader:
    """Reads a stream once, keeping the length and digest of the whole lines that it has passed."""

    def __init__(self, stream: IO[bytes], load_id: int, *, keeps_spaces: bool = False) -> None:
        self._padding = PADDING.replace(" ", "") if keeps_spaces else PADDING
        self._first_place = (load_id << LINE_BITS) + 1
        self._stream = stream
        self._digest = xxhash.xxh3_128()
        self._rest = b""
        self.whole_bytes = 0
        self.whole_lines = 0

    @property
    def whole_digest(self) -> str:
        return self._digest.hexdigest()

    @property
    def content_digest(self) -> str:
        digest = self._digest.copy()
        digest.update(self._rest)
        return digest.hexdigest()

    def pass_over(self, up_to_byte: int) -> None:
        """Move on without parsing, as far as the stream goes. The caller knows how many lines that is."""
        while data := self._stream.read(min(up_to_byte - self.whole_bytes, 1 << 20)):
            self._digest.update(data)
            self.whole_bytes += len(data)

    def batches(self) -> Iterator[LineBatch]:
        yield from in_batches(self._whole_lines())
        if self._rest:
            yield LineBatch(self._numbered(_without_half_character(self._rest)), is_cut=True)

    def _whole_lines(self) -> Iterator[pa.Table]:
        while data := self._stream.read(READ_BYTES):
            data = self._rest + data
            end = data.rfind(b"\n") + 1
            if (data.find(b"\n") if end else len(data)) > MAX_LINE_BYTES:
                raise _too_long(self.whole_lines + 1)
            self._rest = data[end:]
            if end:
                table = self._numbered(data[: end - 1])
                self._digest.update(memoryview(data)[:end])
                self.whole_bytes += end
                self.whole_lines += len(table)
                yield table

    def _numbered(self, data: bytes) -> pa.Table:
        text = pa.array([data if data.isascii() else decode(data, for_hashing=True)], pa.string())
        lines = pc.ascii_trim(pc.split_pattern(text, "\n").flatten(), self._padding)
        numbers = pc.cumulative_sum(pa.repeat(1, len(lines)), start=self._first_place + self.whole_lines - 1)
        return pa.table({"place": numbers, "line": lines, "is_json": pa.repeat(False, len(lines))})


def batches_of_pieces(pieces: Iterable[tuple[int, str]], load_id: int) -> Iterator[LineBatch]:
    """The records that a splitter cut from a document, in the shape of lines."""

    def tables(rest: Iterator[tuple[int, str]]) -> Iterator[pa.Table]:
        while some := list(islice(rest, _PIECES_PER_TABLE)):
            places = pa.array([(load_id << LINE_BITS) + number for number, _ in some], pa.int64())
            lines = pa.array([_without_half_pairs(text) for _, text in some], pa.string())
            yield pa.table({"place": places, "line": lines, "is_json": pa.repeat(True, len(some))})

    return in_batches(tables(iter(pieces)))


def _without_half_pairs(text: str) -> str:
    """Servers cut names inside a surrogate pair, and DuckDB refuses such JSON."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return _ESCAPES.sub(lambda escape: escape[1] or "\ufffd", text)


def in_batches(tables: Iterable[pa.Table]) -> Iterator[LineBatch]:
    waiting: list[pa.Table] = []
    for table in tables:
        waiting.append(table)
        while sum(map(len, waiting)) >= BATCH_LINES or sum(each.nbytes for each in waiting) >= BATCH_BYTES:
            lines = pa.concat_tables(waiting)
            waiting = [lines.slice(BATCH_LINES)] if len(lines) > BATCH_LINES else []
            yield LineBatch(lines.slice(0, BATCH_LINES), is_cut=False)
    if waiting:
        yield LineBatch(pa.concat_tables(waiting), is_cut=False)


def _without_half_character(data: bytes) -> bytes:
    """A cut can fall inside a character, whose start would otherwise be read as stray bytes."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    decoder.decode(data[-3:])
    return data[: len(data) - len(decoder.getstate()[0])]
