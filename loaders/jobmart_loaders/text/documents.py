"""Stream the records out of JSON and XML documents of any size."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, TextIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.text.lines import MAX_LINE_BYTES

_CHUNK = 256 << 10
_LOOKAHEAD = 4096
_MOST_DEPTH = 50
_MOST_XML_RECORD_BYTES = 16 << 20  # Its elements take twenty times that in memory.
_SPACE = re.compile(r"[\s\0]*")  # A crash can leave NUL bytes between two replies.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));", re.I
)
_EXPORT_AGAIN = "It may be cut off: export it again."


def _too_long(limit: int) -> str:
    return f"no record ends within {limit >> 20} MiB, so this is no export."


def json_records(
    text: TextIO,
    *,
    envelope: re.Pattern[str] | None = None,
    keys: Collection[str] = (),
    whole: re.Pattern[str] | None = None,
) -> Iterator[tuple[Any, str]]:
    """Each record as a value and as written, from any number of documents in a row.

    Arrays are opened, unless they start like `whole`. So are objects that start like `envelope`, to reach the
    members named in `keys`.
    """
    scanner = _JsonScanner(text)

    def walk(depth: int) -> Iterator[tuple[Any, str]]:
        first = scanner.peek()
        if depth > _MOST_DEPTH:
            raise scanner.error("it is nested too deeply")
        if first == "[" and not scanner.starts_like(whole):
            for _ in scanner.members("]"):
                yield from walk(depth + 1)
        elif first == "{" and scanner.starts_like(envelope):
            for _ in scanner.members("}"):
                key, _ = scanner.value()
                scanner.take(":")
                if key in keys:
                    yield from walk(depth + 1)
                else:
                    scanner.value()
        else:
            value, written = scanner.value()
            if value not in (None, {}, ""):  # The ways to say "no records".
                yield value, written

    while scanner.peek():
        yield from walk(0)


class _JsonScanner:
    """A window on the text. Streaming parsers drop repeated keys and refuse INF, and Hadoop writes both."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._window = ""
        self._at = 0
        self._lines_passed = 0
        self._decoder = json.JSONDecoder()

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        for _ in range(MAX_LINE_BYTES // _CHUNK + 2):
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if len(self._window) - self._at >= _LOOKAHEAD or not self._read_more():
                return self._window[self._at : self._at + 1]
        raise UnreadableError(_too_long(MAX_LINE_BYTES), self._line(self._at))

    def starts_like(self, pattern: re.Pattern[str] | None) -> bool:
        return bool(pattern and pattern.match(self._window, self._at))

    def take(self, character: str) -> None:
        if self.peek() != character:
            raise self.error(f"expecting {character!r}")
        self._at += 1

    def members(self, closer: str) -> Iterator[None]:
        """Steps into an array or object, and pauses before each of its members."""
        self._at += 1
        if self.peek() != closer:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self.take(closer)

    def value(self) -> tuple[Any, str]:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                if self._window.startswith(("INF", "-INF"), error.pos):
                    self._window = self._window[: error.pos] + self._window[error.pos :].replace("INF", "Infinity", 1)
                elif error.msg.startswith("Invalid control character") and self._window[error.pos] != "\0":
                    escaped = json.dumps(self._window[error.pos])[1:-1]
                    self._window = self._window[: error.pos] + escaped + self._window[error.pos + 1 :]
                elif len(self._window) > MAX_LINE_BYTES and error.msg.startswith("Unterminated"):
                    raise UnreadableError(_too_long(MAX_LINE_BYTES), self._line(self._at)) from None
                elif len(self._window) > MAX_LINE_BYTES or not self._read_more():
                    raise self.error(error.msg.lower().removesuffix(" at"), error.pos) from None
            except (RecursionError, ValueError):
                raise self.error("it is nested too deeply, or has an endless number") from None
            else:
                written, self._at = self._window[self._at : end], end
                return value, written

    def error(self, cause: str, at: int | None = None) -> UnreadableError:
        line = self._line(self._at if at is None else at)
        return UnreadableError(f"the JSON is not valid ({cause}). {_EXPORT_AGAIN}", line)

    def _line(self, at: int) -> int:
        return self._lines_passed + self._window.count("\n", 0, at) + 1

    def _read_more(self) -> bool:
        more = self._text.read(max(_CHUNK, len(self._window) - self._at))
        if more:
            self._lines_passed += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + more, 0
        return bool(more)


def xml_records(text: TextIO, is_record: Callable[[str], bool]) -> Iterator[Element]:
    """The outermost elements whose tag is a record's, with namespaces taken off all tags."""
    open_elements: list[Element] = []
    record, source = None, _WellFormed(text)
    try:
        for event, element in iterparse(source, ("start", "end"), forbid_dtd=True):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                open_elements.append(element)
                if len(open_elements) > _MOST_DEPTH:
                    raise UnreadableError("the XML is nested too deeply to be an export.")
                if record is None and is_record(element.tag):
                    record = element
                continue
            open_elements.pop()
            if element is record:
                yield element
                record, source.read_since_record = None, 0
            if record is None and open_elements:
                open_elements[-1].remove(element)
    except DefusedXmlException:
        raise UnreadableError("the XML declares a DTD or entities, which no export does. It was not read.") from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise UnreadableError(f"the XML is not valid ({cause}). {_EXPORT_AGAIN}", error.position[0]) from None


class _WellFormed:
    """Servers copy control characters from job names into their XML, where none is allowed."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._is_at_start = True
        self.read_since_record = 0

    def read(self, size: int = -1) -> str:
        # The parser scans an unfinished tag again with each chunk, so chunks grow with it.
        chunk = self._text.read(max(size, self.read_since_record))
        self.read_since_record += len(chunk)
        if self.read_since_record > _MOST_XML_RECORD_BYTES:
            raise UnreadableError(_too_long(_MOST_XML_RECORD_BYTES))
        if "&" in chunk[-8:]:  # Keep a character reference in one piece.
            chunk += self._text.read(8)
        if self._is_at_start:
            chunk, self._is_at_start = chunk.lstrip(), False
        return _NOT_XML.sub("\ufffd", chunk)
