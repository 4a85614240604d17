"""Parse batches of lines one step ahead of the code that stores them."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import HAS_NUL, Format
from jobmart_loaders.text.lines import LineBatch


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
        return ParsedBatch(batch, _with_nul_rejected(batch.table, rows))

    with ThreadPoolExecutor(1) as worker:
        ahead = worker.submit(parse_next)
        while parsed := ahead.result():
            ahead = worker.submit(parse_next)
            yield parsed


def _with_nul_rejected(lines: pa.Table, rows: pa.Table) -> pa.Table:
    """What stands on the two sides of a lost block could pass for one record."""
    if not any(len(chunk) and b"\0" in chunk.buffers()[2].to_pybytes() for chunk in lines["line"].chunks):
        return rows
    damaged = lines["place"].filter(pc.match_substring(lines["line"], "\0"))
    reasons = pc.if_else(pc.is_in(rows["place"], damaged), HAS_NUL, rows["reject_reason"])
    return rows.set_column(rows.column_names.index("reject_reason"), "reject_reason", reasons)
