"""Parse batches of lines one step ahead of the code that stores them."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import HAS_NUL, Format
from jobmart_loaders.text.decoding import with_windows_letters
from jobmart_loaders.text.lines import LineBatch

_NUL = b"\0"
# How UTF-8 and JSON start a control code that stands for a letter of Windows-1252.
_MAYBE_STRAY, _ESCAPED_STRAY = b"\xc2", b"\\u00"


@dataclass(frozen=True)
class ParsedBatch:
    lines: LineBatch
    rows: pa.Table


def parse_ahead(
    connection: DuckDBPyConnection, log_format: Format, batches: Iterator[LineBatch]
) -> Generator[ParsedBatch]:
    """Storing a batch keeps one core busy, so the next is read and parsed meanwhile."""

    def parse_next() -> ParsedBatch | None:
        if (batch := next(batches, None)) is None:
            return None
        # A connection of its own frees its scratch tables at once, not when the file's transaction ends.
        with connection.cursor() as scratch:
            scratch.register("lines", batch.table)
            rows = log_format.parse(scratch)
        if len(rows) != len(batch.table):
            raise AssertionError(f"{log_format.name} gave {len(rows)} rows for {len(batch.table)} lines")
        held = _held_among(batch.table["line"], _NUL, _MAYBE_STRAY, _ESCAPED_STRAY)
        if held & {_MAYBE_STRAY, _ESCAPED_STRAY}:
            rows = _fully_decoded(rows)
        return ParsedBatch(batch, _with_nul_rejected(batch.table, rows) if _NUL in held else rows)

    with ThreadPoolExecutor(1) as worker:
        ahead = worker.submit(parse_next)
        while parsed := ahead.result():
            ahead = worker.submit(parse_next)
            yield parsed


def _fully_decoded(records: pa.Table) -> pa.Table:
    """Only once their hashes are taken. A cluster's name goes into each record's id too, so it stays as it is."""
    decoded = with_windows_letters(records)
    for place, name in enumerate(records.column_names):
        if name in ("cluster", "named_cluster"):
            decoded = decoded.set_column(place, name, records[name])
    return decoded


def _held_among(lines: pa.ChunkedArray, *marks: bytes) -> set[bytes]:
    """Searching the bytes is much faster than any function on the lines, and spares nearly all batches the rest."""
    buffers = (chunk.buffers()[2].to_pybytes() for chunk in lines.chunks if len(chunk))
    return {mark for data in buffers for mark in marks if mark[:1] in data and mark in data}


def _with_nul_rejected(lines: pa.Table, rows: pa.Table) -> pa.Table:
    """What stands on the two sides of a lost block could pass for one record."""
    damaged = lines["place"].filter(pc.match_substring(lines["line"], "\0"))
    reasons = pc.if_else(pc.is_in(rows["place"], damaged), HAS_NUL, rows["reject_reason"])
    return rows.set_column(rows.column_names.index("reject_reason"), "reject_reason", reasons)
