"""Print rows, messages and progress. Text from logs stays text, in a terminal and in a spreadsheet."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

import click

Row = Sequence[Any]

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_WIDEST_CELL = 100


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def say(text: str = "") -> None:
    click.echo(printable(text))


def complain(level: str, text: str) -> None:
    click.echo(f"{level}: {printable(text)}", err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def print_rows(columns: Sequence[str], rows: Sequence[Row], output_format: str = "table") -> None:
    if output_format == "json":
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        click.echo(
            json.dumps(records, indent=2, default=lambda value: float(value) if _is_number(value) else str(value))
        )
    elif output_format == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_csv_cell(value) for value in row] for row in rows)
    else:
        _print_table(columns, rows)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _csv_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return printable(f"'{value}" if value.startswith(_FORMULA_STARTS) and len(value) > 1 else value)


def _table_cell(column: str, value: object) -> str:
    if value is None:
        return "-"
    if _is_number(value) and not column.endswith(("_id", "_number")):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    text = printable(str(value)).replace("\n", "\\n")
    return text if len(text) <= _WIDEST_CELL or column != "line" else text[: _WIDEST_CELL - 3] + "..."


def _print_table(columns: Sequence[str], rows: Sequence[Row]) -> None:
    cells = [list(columns), *([_table_cell(*pair) for pair in zip(columns, row, strict=True)] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligns = [str.rjust if any(_is_number(row[at]) for row in rows) else str.ljust for at in range(len(columns))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        click.echo(
            "  ".join(align(cell, width) for cell, width, align in zip(row, widths, aligns, strict=True)).rstrip()
        )


@contextmanager
def progress_bar(verb: str) -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with the current item, the work done and the work in all."""
    if not sys.stderr.isatty():
        yield lambda item, done, total: None
        return
    from rich import console, progress, table

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn(verb),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False, table_column=table.Column(no_wrap=True, max_width=36)),
        console=console.Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda item, done, total: bar.update(task, description=printable(item), completed=done, total=total)
