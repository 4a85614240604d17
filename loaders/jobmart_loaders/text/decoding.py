"""Turn bytes into text: UTF-8, where a byte that is not UTF-8 is a character of Windows-1252.

No log's encoding is guessed, so a line reads the same wherever it stands. The rule is applied in two steps, because
a stored record is known by a hash of the text that the first step gives.
"""

import codecs
import io
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

STRAY_BYTES = "jobmart-stray-bytes"
"""For `errors=` of a UTF-8 decoder: each byte that it cannot read becomes the character of the same number."""
# Windows-1252 differs from those characters only where they are control codes. Five of the 32 have no letter.
_WINDOWS_LETTERS = {byte: letter for byte in range(0x80, 0xA0) if (letter := bytes([byte]).decode("cp1252", "ignore"))}
_CONTROL_CODES = r"[\x{80}-\x{9f}]"


def _by_number(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("latin-1"), error.end


codecs.register_error(STRAY_BYTES, _by_number)


def decode(data: bytes, *, for_hashing: bool = False) -> str:
    """Text `for_hashing` still has control codes for letters such as Š, until `with_windows_letters` is applied."""
    # One scheduler writes 0xFF on most lines: replacing it at once spares a call of the handler for each.
    text = data.replace(b"\xff", "\xff".encode()).replace(codecs.BOM_UTF8, b"").decode(errors=STRAY_BYTES)
    return text if for_hashing else text.translate(_WINDOWS_LETTERS)


def decode_whole(data: bytes) -> str:
    """One stray byte makes all of a small file Windows-1252, since some pairs of its letters are valid UTF-8 too."""
    is_utf8 = data.decode(errors="ignore").encode() == data
    return decode(data if is_utf8 else data.removeprefix(codecs.BOM_UTF8).decode("latin-1").encode())


def with_windows_letters(table: pa.Table) -> pa.Table:
    """Finish decoding the columns of text, and of lists of text."""
    for place, column in enumerate(table.columns):
        texts = pc.list_flatten(column) if pa.types.is_list(column.type) else column
        if pa.types.is_string(texts.type) and pc.any(pc.match_substring_regex(texts, _CONTROL_CODES)).as_py():
            table = table.set_column(place, table.field(place), pa.array(_lettered(column.to_pylist()), column.type))
    return table


def _lettered(value: Any) -> Any:
    return list(map(_lettered, value)) if isinstance(value, list) else value and value.translate(_WINDOWS_LETTERS)


def as_utf8(stream: io.BufferedReader) -> io.BufferedReader:
    """A stream that starts with UTF-16's byte-order mark is converted, and any other is left as it is."""
    if not stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return stream
    return io.BufferedReader(pa.transcoding_input_stream(pa.PythonFile(stream, mode="r"), "utf-16", "utf-8"))
