"""Turn the lines of sacct's output into records. Arrow splits the plain ones, and Python only the few others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from jobmart_loaders.schedulers.slurm.cells import Layout, UnsplittableError, cells_of_lines
from jobmart_loaders.schedulers.slurm.columns import FREE_TEXT, require_enough
from jobmart_loaders.schedulers.slurm.free_text import can_begin_record, split_record
from jobmart_loaders.schedulers.slurm.layouts import (
    ROWS_SAMPLED,
    RULE,
    header_layout,
    stored_layout,
    with_id_style,
    with_widths,
)
from jobmart_loaders.text.lines import LINE_BITS, PADDING, LineBatch

_MOST_LINES_IN_RECORD = 500
_EMPTY_ROW = r'^[\s,;|"]*$'  # As a spreadsheet saves one.
_SCHEMA = pa.schema(
    {
        "place": pa.int64(),
        "line": pa.string(),
        "is_json": pa.bool_(),
        "header": pa.dictionary(pa.int32(), pa.string()),
        "layout": pa.dictionary(pa.int32(), pa.string()),
        "fields": pa.list_(pa.string()),
        "fault": pa.string(),
    }
)


@dataclass
class _Row:
    """A line that Python has looked at. With neither fields nor a fault it is skipped."""

    line: str
    fields: list[str | None] | None = None
    fault: str | None = None


@dataclass
class _Stretch:
    """Lines under one header."""

    table: pa.Table
    layout: Layout
    rows: dict[int, _Row] = field(default_factory=dict)
    starts: dict[int, int] = field(default_factory=dict)
    """For a line that continues a record, the record's first line."""

    def __post_init__(self) -> None:
        if self.layout.delimiter != " ":
            self.table = self.table.set_column(1, "line", pc.ascii_trim(self.table["line"], PADDING))
        self._fields = cells_of_lines(self.table["line"], self.layout)
        is_odd = pc.not_equal(pc.list_value_length(self._fields), len(self.layout.names))
        is_odd = pc.or_(is_odd, pc.match_substring_regex(self.table["line"], _EMPTY_ROW))
        for index in pc.indices_nonzero(is_odd.combine_chunks()).to_pylist():
            if index not in self.rows:
                self._read_odd_line(index)

    def last_record_start(self) -> int:
        """Lines from here on may belong with lines that have not been read yet."""
        for index in reversed(range(max(0, len(self.table) - _MOST_LINES_IN_RECORD), len(self.table))):
            if index not in self.rows or self.rows[index].fields:
                return index
        return max(0, len(self.table) - _MOST_LINES_IN_RECORD)

    def records(self) -> pa.Table:
        """One row for each line, in the order of the lines."""
        size, names = len(self.table), self.layout.names
        headers = {"header": "|".join(names), "layout": self.layout.written}
        zeros = pa.repeat(pa.scalar(0, pa.int32()), size)
        repeated = [pa.DictionaryArray.from_arrays(zeros, [text]) for text in headers.values()]
        columns = [*self.table.columns, *repeated, self._fields, pa.nulls(size, pa.string())]
        plain = pa.Table.from_arrays(columns, schema=_SCHEMA)
        odd = sorted(self.rows.items())
        places = self.table["place"].take(pa.array([index for index, _ in odd], pa.int64())).to_pylist()
        rows = [
            {"place": place, "is_json": False, **headers, **vars(row)}
            for place, (_, row) in zip(places, odd, strict=True)
        ]
        if not odd:
            return plain
        whole = pa.concat_tables([plain, pa.Table.from_pylist(rows, _SCHEMA)])
        order = list(range(size))
        for number, (index, _) in enumerate(odd):
            order[index] = size + number
        return whole.take(order)

    def _line(self, index: int) -> str:
        return str(self.table["line"][index].as_py())

    def _read_odd_line(self, index: int) -> None:
        line = self._line(index)
        self.rows[index] = _Row("")
        if re.match(_EMPTY_ROW, line) or re.fullmatch("sep=.", line):
            return
        try:
            if self._start_record(index, line) or self._continue_record(index, line) or line.startswith("#"):
                return
            found, wanted = line.count(self.layout.delimiter) + 1, len(self.layout.names)
            fault = f"it has {found} fields where the header has {wanted}, and free text does not explain that"
        except UnsplittableError as reason:
            if line.startswith("#"):
                return
            fault = str(reason)
        self.rows[index] = _Row(line, fault=fault)

    def _start_record(self, index: int, text: str) -> bool:
        starts_with_text = self.layout.names[0] in FREE_TEXT
        for last in range(index, min(index + _MOST_LINES_IN_RECORD, len(self.table))):
            is_whole_alone = False
            if last > index:
                if not starts_with_text and not can_begin_record(text + "\n", self.layout):
                    return False
                is_whole_alone = bool(split_record(self._line(last), self.layout))
                text += "\n" + self._line(last)
            fields = split_record(text, self.layout)
            if fields and is_whole_alone and not starts_with_text:
                fault = "it is either one record with a newline in its free text, or a cut record and a whole one"
                self._take(index, last, _Row(text, fault=fault))
            elif fields:
                self._take(index, last, _Row(text, fields))
            if fields or is_whole_alone:
                return bool(fields)
        return False

    def _continue_record(self, index: int, line: str) -> bool:
        """Where free text comes last, a record's first line already looks complete."""
        last_name = next(name for name in reversed(self.layout.names) if name)
        if last_name not in FREE_TEXT or self._resembles_record(line) or line.startswith(("#", "sacct: ")):
            return False
        before = index - 1
        while before in self.rows and before not in self.starts and not self.rows[before].line:
            before -= 1
        first = self.starts.get(before, before)
        if first < 0 or index - first > _MOST_LINES_IN_RECORD or (first in self.rows and not self.rows[first].fields):
            return False
        text = "\n".join(map(self._line, range(first, index + 1)))
        if fields := split_record(text, self.layout):
            self._take(first, index, _Row(text, fields))
        return bool(fields)

    def _resembles_record(self, line: str) -> bool:
        """A damaged row, or one of another layout, must be rejected, not added to the last job's name."""
        is_wide = line.count(self.layout.delimiter) >= max(4, len(self.layout.names) / 2)
        return is_wide or can_begin_record(line, self.layout)

    def _take(self, first: int, last: int, row: _Row) -> None:
        self.rows[first] = row
        for index in range(first + 1, last + 1):
            self.rows[index], self.starts[index] = _Row(""), first


def regroup(layout: Layout, batches: Iterator[LineBatch]) -> Iterator[LineBatch]:
    """Adds `header`, `layout` (with its own delimiter), `fields` and `fault`. A record stands at its first line."""
    ready: list[pa.Table] = []
    held, is_cut = None, False
    for batch in batches:
        if any(ready) and not batch.is_cut:
            yield LineBatch(pa.concat_tables(ready), is_cut=False)
            ready = []
        if batch.is_cut and re.fullmatch(r"[\d_+.]+[a-z]*", batch.table["line"][0].as_py()):
            # It is far more likely the start of a job id than the end of the last job's name.
            batch = LineBatch(batch.table.set_column(1, "line", pa.array([""])), is_cut=True)
        lines, is_cut = pa.concat_tables([each for each in (held, batch.table) if each is not None]), batch.is_cut
        done = 0
        for index, next_layout in _headers(lines, layout):
            ready += [_Stretch(lines.slice(done, index - done), layout).records(), _skipped(lines.slice(index, 1))]
            layout, done = next_layout, index + 1
        stretch = _Stretch(lines.slice(done), layout)
        unsettled = stretch.last_record_start()
        ready.append(stretch.records().slice(0, unsettled))
        held = stretch.table.slice(unsettled)
    if held is None:
        return
    last = _Stretch(held, layout)
    rows = last.records()
    cut_at = last.starts.get(len(rows) - 1, len(rows) - 1) if is_cut and len(rows) else None
    whole = [rows] if cut_at is None else [rows.slice(0, cut_at), rows.slice(cut_at + 1)]
    yield LineBatch(pa.concat_tables([*ready, *whole]), is_cut=False)
    if cut_at is not None:
        yield LineBatch(rows.slice(cut_at, 1), is_cut=True)


def reread(rejects: pa.Table, header: str) -> pa.Table:
    """As `regroup`, for rejects that stood under one header. They were not neighbours, so each is read by itself."""
    layout, rows = with_id_style(stored_layout(header), rejects["line"].to_pylist()), []
    for reject in rejects.to_pylist():
        lines = pa.Table.from_pylist([reject | {"line": line} for line in reject["line"].split("\n")])
        first, *others = _Stretch(lines, layout).records().to_pylist()
        if any(other["line"] for other in others):
            first |= {"line": reject["line"], "fields": None, "fault": "its lines are not one record"}
        rows.append(first)
    return pa.Table.from_pylist(rows, _SCHEMA)


def _headers(lines: pa.Table, layout: Layout) -> Iterator[tuple[int, Layout]]:
    """Each line of a header, with the layout below it. Exports that were joined repeat theirs, and it may differ."""
    found = []
    candidates = pc.match_substring_regex(lines["line"], f"(?i)job[ _]?id|^{RULE}$")
    for index in pc.indices_nonzero(candidates.combine_chunks()).to_pylist():
        line = lines["line"][index].as_py()
        if re.fullmatch(RULE, line) and layout.delimiter == " ":
            layout = with_widths(layout, line)
        elif (named := header_layout(line.strip(" "))) and {"jobid", "jobidraw"} & set(named.names):
            require_enough(named.names, lines["place"][index].as_py() % 2**LINE_BITS)
            layout = named
        else:
            continue
        found.append((index, layout))
    for (index, each), end in zip(found, [*(index for index, _ in found[1:]), len(lines)], strict=False):
        yield index, with_id_style(each, lines["line"][index + 1 : min(end, index + ROWS_SAMPLED)].to_pylist())


def _skipped(lines: pa.Table) -> pa.Table:
    return pa.Table.from_pylist([{"line": "", "is_json": False, "place": lines["place"][0].as_py()}], _SCHEMA)
