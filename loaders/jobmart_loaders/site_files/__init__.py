"""Small tables that the site supplies, such as its rates, each read whole or refused."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from zoneinfo import ZoneInfo

import xxhash

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.checks import check_rows, without_repeats
from jobmart_loaders.site_files.declaration import Row
from jobmart_loaders.site_files.kinds import KINDS
from jobmart_loaders.site_files.narrowing import check_unread_columns
from jobmart_loaders.site_files.rows import typed_rows
from jobmart_loaders.site_files.sheet import Header, body, check_header, find_header
from jobmart_loaders.text.decoding import decode, decode_whole
from jobmart_loaders.text.files import READ_ERRORS, Source, open_content

__all__ = ["KINDS", "Header", "SiteFile", "header_of", "is_template", "read_site_file"]

MAX_BYTES = 64 << 20
_START_BYTES = 8 << 10


@dataclass(frozen=True)
class SiteFile:
    rows: Sequence[Row]
    lines: int
    repeats: int
    digest: str
    """Of the values and their lines, so that saving a file again is no change."""


def header_of(source: Source) -> Header | None:
    with open_content(source) as content:
        return find_header(decode(content.stream.read(_START_BYTES)).replace("\0", ""))


def is_template(source: Source, header: Header) -> bool:
    """Whether it has no rows. What is wrong with a file that cannot be read is told when it is landed."""
    with suppress(UnreadableError, *READ_ERRORS):
        return next(body(_whole_text(source), header), None) is None
    return False


def read_site_file(source: Source, header: Header, zone: str, date_order: str | None) -> SiteFile:
    check_header(header)
    text = _whole_text(source)
    cells = list(body(text, header))
    written = typed_rows(header, cells, ZoneInfo(zone), date_order)
    check_unread_columns(header, cells, written)
    rows = without_repeats(header.kind, written)
    check_rows(header.kind, rows, ZoneInfo(zone))
    lines = sum(1 for _ in io.StringIO(text, newline=None))
    return SiteFile(rows, lines, len(written) - len(rows), xxhash.xxh3_128_hexdigest(ascii(rows).encode()))


def _whole_text(source: Source) -> str:
    with open_content(source) as content:
        data = content.stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"a site file can have {MAX_BYTES >> 20} MiB at most.")
    return decode_whole(data).replace("\0", "")
