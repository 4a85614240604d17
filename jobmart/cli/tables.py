"""A helper's answer as a table that people can read. CSV and JSON take none of this."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import polars as pl

from jobmart.cli.output import Figure, Uncut, print_rows
from jobmart.helpers.declaration import Helper
from jobmart.helpers.layout import heading_of
from jobmart.report import words

_IN_WORDS: dict[str, Callable[[Any], str]] = {
    r".*_seconds": words.clock,
    r".*_bytes": words.size,
    r".*(_share|_efficiency|utilization(_when_queued)?)|failure_rate|pace|share": words.close_percent,
    "wait_change|gap_to_log": "{:+,.1%}".format,
}


def main_columns(helper: Helper, frame: pl.DataFrame, keys: Sequence[str], sorted_by: Sequence[str]) -> list[str]:
    def is_shown(column: pl.Series) -> bool:
        if column.name in sorted_by or heading_of(column.name) in sorted_by:
            return True
        if column.name in keys:
            return column.name not in helper.keys or frame.is_empty() or column.count() > 0
        is_caveat = bool(re.fullmatch(helper.caveat_columns, column.name))
        return _says_something(column) if is_caveat else bool(re.fullmatch(helper.main_columns, column.name))

    return [column.name for column in frame if is_shown(column)]


def print_table(frame: pl.DataFrame, key_columns: int, indent: int = 0) -> None:
    headings = [name if heading_of(name) in frame.columns else heading_of(name) for name in frame.columns]
    writers = map(_writer, frame)
    columns = [[None if x is None else write(x) for x in each] for write, each in zip(writers, frame, strict=True)]
    print_rows(headings, zip(*columns, strict=True), "table", key_columns, indent)


def moment(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M:%S}"


def _says_something(column: pl.Series) -> bool:
    """That all is covered goes without saying, and that nothing is shows as a figure that is missing."""
    if column.name.endswith(("measured_share", "estimated_share")):
        return bool(column.is_between(1e-9, 1 - 1e-9).any())
    return any(column)


def _writer(column: pl.Series) -> Callable[[Any], object]:
    if column.dtype == pl.Boolean:
        return lambda value: "yes" if value else "no"
    if column.name == "change":
        return Uncut
    if column.dtype == pl.Datetime:
        return moment
    write = next((each for pattern, each in _IN_WORDS.items() if re.fullmatch(pattern, column.name)), None)
    return lambda value: Figure(write(value)) if write else value
