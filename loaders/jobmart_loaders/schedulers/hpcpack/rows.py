"""Find the rows in HPC Pack's exports, whether they are CSV, JSON or XML. Their values are not looked at yet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TextIO

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.hpcpack.properties import folded, kind_of
from jobmart_loaders.schedulers.log_format import HAS_NUL
from jobmart_loaders.text.documents import json_records, xml_records
from jobmart_loaders.text.lines import MAX_LINE_BYTES

SEPARATORS = ",;\t|"
_VIEW_COLUMNS = {
    re.compile(r"\d+ *([,;\t|]) *\d+ *\1 *\d+ *\1.*\1 *(?:Finished|Failed|Canceled) *\1 *\d{4}-\d\d-\d\d "): (
        *("JobHistoryID", "JobID", "RequeueID", "Name", "State", "EventTime", "SubmitTime", "StartTime", "Owner"),
        *("Project", "Template", "Service", "KernelCpuTime", "UserCpuTime", "MemoryUsed", "NumberOfCalls"),
        *("CallDuration", "CallsPerSecond", "RunTime", "WaitTime", "Priority", "Type", "Preemptable", "NumberOfTasks"),
        *("CanceledTasksCount", "FailedTasksCount", "FinishedTasksCount", "License", "RunUntilCanceled", "IsExclusive"),
        *("FailOnTaskFailure", "CanceledBy"),
    ),
    re.compile(r"\d+ *([,;\t|]) *\d+ *\1 *\d+ *\1[\w. -]+\1 *-?\d+ *\1 *\d{4}-\d\d-\d\d [\d:.]+ *\1[^,;\t|]*$"): (
        *("AllocationHistoryID", "JobID", "RequeueID", "NodeName", "UniqueCoreID", "StartTime", "EndTime"),
    ),
}
_NOT_A_ROW = re.compile(r"#TYPE |[-,;|\s\"]*$|\(\d+ rows? affected\)|sep=.\s*$")
_DIGIT = re.compile(r"\d")
# Windows PowerShell can wrap an array with its count.
_WRAPPER = re.compile(r'\{\s*"value"\s*:\s*\[')
_PROPERTY_LIST = re.compile(
    r'\[\s*\{\s*"(?:Name|Value)"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[^,"]*)\s*,\s*"(?:Name|Value)"', re.I
)


@dataclass(slots=True)
class Row:
    number: int
    """Its line in CSV, and its place among the records in JSON and XML."""
    names: tuple[str, ...] = ()
    """Empty for a line that is no row."""
    values: Sequence[Any] = ()
    is_rest: bool = False
    fault: str | None = None
    is_cut: bool = False


def table_columns(line: str) -> tuple[str, tuple[str, ...], bool] | None:
    """The separator and the columns if the line can start a table, and whether it is the header or a row."""
    for pattern, columns in _VIEW_COLUMNS.items():
        if row := pattern.match(line.strip()):
            return row[1], columns, False
    separator = max(SEPARATORS, key=line.count)
    names = tuple(name.strip().strip('"') for name in line.strip().split(separator))
    is_header = all(re.fullmatch(r"[\w .]{0,80}", name) for name in names) and kind_of(set(map(folded, names)))
    return (separator, names, True) if is_header else None


def from_table(text: TextIO) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    separator, columns = ",", tuple[str, ...]()
    lines = _CountedLines(text)
    for line in lines:
        first = lines.count
        # Exports that were joined repeat their header, and it may differ. Every row has a number, and no header.
        may_be_header = not columns or not _DIGIT.search(line)
        if may_be_header and (table := table_columns(line)):
            separator, columns, is_header = table
            if is_header:
                yield Row(first)
                continue
        if not columns or _NOT_A_ROW.match(line):
            yield Row(first)
            continue
        values, fault = _split_row(line, lines, separator, columns)
        is_header = columns[0] in line and [value.strip() for value in values] == list(columns)
        yield Row(first) if is_header else Row(first, columns, values, fault=fault, is_cut=not lines.ends_in_newline)
        if lines.count > first:
            yield from map(Row, range(first + 1, lines.count + 1))
    if not columns:
        raise UnreadableError("it has no header of a known HPC Pack export. Export it with Export-Csv.")


def _split_row(
    line: str, more: Iterator[str], separator: str, columns: tuple[str, ...]
) -> tuple[list[str], str | None]:
    if "\0" in line:
        return [], HAS_NUL
    bare = line.rstrip("\r\n")
    if bare.startswith('"') and bare.endswith('"') and bare.count('"') == 2 * len(columns):
        # Export-Csv quotes every field. With no quote inside one, splitting is much faster than the csv module.
        values = bare[1:-1].split(f'"{separator}"')
        if len(values) == len(columns):
            return values, None
    is_view = columns[3:5] == ("Name", "State") and not line.startswith('"')
    values = bare.split(separator)
    if line.startswith('"') or f'{separator}"' in line:
        try:
            values = next(csv.reader([line] if is_view else chain([line], more), delimiter=separator, strict=True))
        except csv.Error:
            if not is_view:  # SQL Server's tools quote nothing, and then a quote in a job's name is just text.
                return [], "its quotes do not pair up"
    if not line.startswith('"'):
        values = _rejoined(values, separator, columns) if is_view else values
        values = ["" if value == "NULL" else value for value in map(str.strip, values)]
    if len(values) != len(columns):
        return values, f"it has {len(values)} fields, and the table has {len(columns)} columns"
    return values, None


def _rejoined(values: list[str], separator: str, columns: tuple[str, ...]) -> list[str]:
    """In an unquoted dump of JobHistoryView, the name and the licence list can hold the separator."""
    extra = len(values) - len(columns)
    if extra <= 0 or "License" not in columns:
        return values
    states = (at for at in range(4, 5 + extra) if values[at].strip() in ("Finished", "Failed", "Canceled"))
    state_at = max(states, default=4)
    values = [*values[:3], separator.join(values[3:state_at]), *values[state_at:]]
    first = columns.index("License")
    last = first + len(values) - len(columns)
    if last > first and not all(re.fullmatch(r"[^:]+:\d+", each) for each in values[first : last + 1]):
        return values
    return [*values[:first], separator.join(values[first : last + 1]), *values[last + 1 :]]


class _CountedLines(Iterator[str]):
    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.count = 0
        self.ends_in_newline = True

    def __next__(self) -> str:
        line = next(self._text).lstrip("\ufeff")
        self.count += 1
        self.ends_in_newline = line.endswith("\n")
        return line


def from_json(text: TextIO) -> Iterator[Row]:
    for number, (value, _) in enumerate(
        json_records(text, envelope=_WRAPPER, keys=("value",), whole=_PROPERTY_LIST), 1
    ):
        listed = value.get("Properties", value.get("properties")) if isinstance(value, dict) else value
        if isinstance(listed, list) and all(isinstance(each, dict) for each in listed):
            pairs = {str(each.get("Name", each.get("name"))): each.get("Value", each.get("value")) for each in listed}
            yield Row(number, tuple(pairs), list(pairs.values()), is_rest=True)
        elif isinstance(value, dict):
            yield Row(number, tuple(value), list(value.values()))
        else:
            yield Row(number, ("",), fault="it is not a JSON object")


def from_xml(text: TextIO) -> Iterator[Row]:
    for number, element in enumerate(xml_records(text, lambda tag: tag in ("Object", "ArrayOfProperty")), 1):
        pairs = {each.findtext("Name", ""): each.findtext("Value") for each in element.iter("Property")}
        yield Row(number, tuple(pairs), list(pairs.values()), is_rest=True)
