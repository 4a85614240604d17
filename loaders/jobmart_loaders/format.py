"""What a log format gives to the shared landing path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

Record = Mapping[str, Any]
"""A row of a format's raw table."""


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    table: str
    recognises: Callable[[str], bool]
    """Whether a line looks like one of this format."""
    parse: Callable[[DuckDBPyConnection], pa.Table]
    """Reads `lines (place, line)` on a scratch connection.

    The result, `parsed`, has one row for each line: the raw table's own columns, and
    - `place`;
    - `content_hash`, from `content_hash()`: equal for two lines that say the same. NULL to store nothing;
    - `job_number`: models rebuild all records that share it together. NULL if the line is about no job;
    - `reject_reason`: NULL unless the line cannot be read.
    """
    completes: Callable[[Record, Record], bool]
    """Whether the first record is what the second would be, had its line not been cut short."""
    cut_key: str
    """SQL on the raw table: a value that a cut line shares with the whole one, and few others of its job do."""
    counts_repeats: str = "false"
    """SQL on `parsed`: whether identical lines in one file are separate records."""
    refusal: Callable[[Sequence[str]], str | None] = lambda head: None
    """Why a file from this scheduler, starting with these lines, cannot be accounted from."""
    remark: Callable[[DuckDBPyConnection, str], str | None] = lambda connection, zone: None
    """Something that the user should know about `parsed`, read in the given zone."""


def content_hash(text: str) -> str:
    """SQL for 62 bits of a line's identity, which leaves room to count its repeats in a bigint."""
    return f"cast(md5_number_lower({text}) >> 2 as bigint)"
