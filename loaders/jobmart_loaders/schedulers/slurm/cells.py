"""Cut a line of sacct's output into cells, be it as sacct wrote it, in fixed widths, or saved again with quotes."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc

from jobmart_loaders.schedulers.slurm.columns import FREE_TEXT, STORED

# A cut in one of these changes no bill: it is only unknown.
_SPARED = {"nodelist", "maxrss", "tresusageintot", "totalcpu", "usercpu", "systemcpu", "consumedenergyraw", "exitcode"}


class UnsplittableError(ValueError):
    """Its text is the reason to reject the line."""


@dataclass(frozen=True)
class Layout:
    delimiter: str
    names: tuple[str, ...]
    """In lower case. `sacct --parsable` ends each line with a delimiter, and so with an empty name."""
    widths: tuple[int, ...] = ()
    """Only for fixed-width output."""
    has_float_ids: bool = False

    @property
    def written(self) -> str:
        """A header that gives this layout again. A reject is stored with it."""
        rule = "\n" + " ".join("-" * width for width in self.widths) if self.widths else ""
        return self.delimiter.join(self.names) + rule


def cells_of_lines(lines: pa.ChunkedArray, layout: Layout) -> pa.ChunkedArray:
    """Arrow splits the plain lines, and Python only the others. A line that cannot be split has no cells."""
    plain = pc.split_pattern(lines, layout.delimiter)
    if layout.widths or layout.has_float_ids:
        places = pa.array(range(len(lines)), pa.uint64())
    else:
        delimiter = "".join(rf"\x{{{ord(each):x}}}" for each in layout.delimiter)
        places = pc.indices_nonzero(pc.match_substring_regex(lines, f'"| {delimiter}|{delimiter} ').combine_chunks())
    if not len(places):
        return plain
    order = list(range(len(lines)))
    others: list[list[str]] = []
    for place, line in zip(places.to_pylist(), lines.take(places).to_pylist(), strict=True):
        order[place] = len(lines) + len(others)
        try:
            others.append(cells_of(line, layout))
        except UnsplittableError:
            others.append([])
    return pa.chunked_array([*plain.chunks, pa.array(others, plain.type)]).take(order)


def cells_of(text: str, layout: Layout) -> list[str]:
    """There are more cells than columns if a value holds the delimiter and has no quotes."""
    cells = _by_widths(text, layout) if layout.widths else _by_delimiter(text, layout)
    if len(cells) != len(layout.names):
        return cells
    if layout.has_float_ids:
        row = dict(zip(layout.names, cells, strict=True))
        if (row.get("user") or row.get("uid", "")).strip(" "):
            for place, name in enumerate(layout.names):
                if name in ("jobid", "jobidraw"):
                    cells[place] = cells[place].strip(" ").removesuffix(".0")
    return [cell.strip(" ") for cell in cells]


def has_open_quote(text: str, layout: Layout) -> bool:
    return _has_quoted_cell(text, layout) and text.count('"') % 2 == 1


def _has_quoted_cell(text: str, layout: Layout) -> bool:
    if len(layout.delimiter) > 1 or layout.delimiter == '"':
        return False
    return text.startswith('"') or f'{layout.delimiter}"' in text or f'{layout.delimiter} "' in text


def _by_delimiter(text: str, layout: Layout) -> list[str]:
    # sacct itself quotes nothing, so quotes that do not give the right count are part of a name.
    if _has_quoted_cell(text, layout):
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=layout.delimiter, skipinitialspace=layout.delimiter != " "))
            if len(cells) == len(layout.names):
                return cells
    return text.split(layout.delimiter)


def _by_widths(line: str, layout: Layout) -> list[str]:
    """sacct pads by bytes. An editor, or a file that is not UTF-8, leaves the line padded by characters."""
    edges = list(accumulate((width + 1 for width in layout.widths), initial=0))
    for encoding in ("utf-8", "latin-1"):
        data = line.rstrip(" ").encode(encoding, errors="replace").ljust(edges[-1])
        if len(data) == edges[-1] and line[:1] != "#" and all(data[edge - 1] == ord(" ") for edge in edges[1:]):
            source = data if encoding == "utf-8" else line.ljust(edges[-1])
            parts = [source[edge : edge + width] for edge, width in zip(edges, layout.widths, strict=False)]
            cells = [part if isinstance(part, str) else part.decode() for part in parts]
            return [_unless_cut(name, cell) for name, cell in zip(layout.names, cells, strict=True)]
    raise UnsplittableError("its values do not stand under the columns of the header")


def _unless_cut(name: str, cell: str) -> str:
    """A value that fills its column and ends in + was cut. The model knows a state by its start."""
    if not re.fullmatch(r"\S.*\+", cell) or name in FREE_TEXT or name not in (*STORED, "cluster") or name == "state":
        return cell
    if name in _SPARED:
        return ""
    raise UnsplittableError(f'sacct cut {name} short, to "{cell}". Export with --parsable2, or widen it as {name}%60')
