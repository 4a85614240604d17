"""Small tables that the site supplies, such as its rates, each read whole or refused."""

import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.checks import check_rows, without_repeats
from jobmart_loaders.site_files.declaration import Kind, Row
from jobmart_loaders.site_files.kinds import KINDS
from jobmart_loaders.site_files.kinds.xdmod import HEADERLESS
from jobmart_loaders.site_files.narrowing import check_unread_columns
from jobmart_loaders.site_files.rows import EMPTY, check_currency, typed_rows
from jobmart_loaders.site_files.sheet import Header, body, check_header, find_header, implied_header
from jobmart_loaders.text.decoding import decode, decode_whole
from jobmart_loaders.text.files import READ_ERRORS, Source, open_content

__all__ = ["HEADERLESS", "KINDS", "Header", "SiteFile", "header_of", "is_template", "names_a_job", "read_site_file"]

MAX_BYTES = 64 << 20
_START_BYTES = 8 << 10


@dataclass(frozen=True)
class SiteFile:
    rows: Sequence[Row]
    lines: int
    repeats: int


def header_of(source: Source, input_format: str | None = None, layouts: Collection[Kind] = ()) -> Header | None:
    """`layouts` are further ones to recognise, beside our own."""
    with open_content(source) as content:
        start = decode(content.stream.read(_START_BYTES)).replace("\0", "")
    header = find_header(start, [*KINDS.values(), *layouts])
    if input_format in HEADERLESS and (not header or header.missing):
        return implied_header(start, HEADERLESS[input_format])
    return header


def is_template(source: Source, header: Header) -> bool:
    """Whether it has no rows. What is wrong with a file that cannot be read is told when it is landed."""
    with suppress(UnreadableError, *READ_ERRORS):
        return next(body(_whole_text(source), header), None) is None
    return False


def names_a_job(source: Source, header: Header) -> bool:
    if "job_id" in header.columns:
        place = header.columns.index("job_id")
        with suppress(UnreadableError, *READ_ERRORS):
            return any(cells[place].lower() not in EMPTY for _, cells in body(_whole_text(source), header))
    return False


def read_site_file(source: Source, header: Header, zone: str, date_order: str | None, currency: str = "") -> SiteFile:
    check_header(header)
    text = _whole_text(source)
    cells = list(body(text, header))
    check_currency(header, cells, currency)
    written = typed_rows(header, cells, ZoneInfo(zone), date_order)
    check_unread_columns(header, cells, written)
    rows = without_repeats(header.kind, written)
    check_rows(header.kind, rows, ZoneInfo(zone))
    lines = sum(1 for _ in io.StringIO(text, newline=None))
    return SiteFile(rows, lines, len(written) - len(rows))


def _whole_text(source: Source) -> str:
    with open_content(source) as content:
        data = content.stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"a site file can have {MAX_BYTES >> 20} MiB at most.")
    return decode_whole(data).replace("\0", "")
