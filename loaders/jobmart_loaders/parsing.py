"""Parse batches of lines one step ahead of the code that stores them."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.format import Format
from jobmart_loaders.lines import LineBatch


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
        return ParsedBatch(batch, rows)

    with ThreadPoolExecutor(1) as worker:
        ahead = worker.submit(parse_next)
        while parsed := ahead.result():
            ahead = worker.submit(parse_next)
            yield parsed
