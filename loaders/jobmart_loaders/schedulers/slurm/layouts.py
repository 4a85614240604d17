"""Find the delimiter and the columns of sacct's output, from its header or, where it has none, from its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.slurm.cells import Layout, UnsplittableError, cells_of
from jobmart_loaders.schedulers.slurm.columns import DURATION, JOB_ID, KNOWN, STORED, TIME, XDMOD_LAYOUTS
from jobmart_loaders.schedulers.slurm.free_text import split_record

RULE = r" *-+( -+)+ *"
"""The line of dashes under a fixed-width header."""
ROWS_SAMPLED = 200
_HEADING = re.compile(r"|(?!.* -)[^\W\d][^=$]*")  # No piece of a command in a job's free text.
_LEAST_KNOWN_NAMES = 3  # Fewer could be a line of a script, such as `echo $JOBID`.
_LEAST_KNOWN_WORDS = 6
# HPC Pack's tables have a JobID and a State too.
_OF_HPC_PACK = {"requeueid", "owner", "totalcputime", "starttime", "submittime"}
_ROW_START = re.compile(rf"(?:{JOB_ID})\|(?:{JOB_ID})\|")


def header_layout(line: str) -> Layout | None:
    """A heading matches whatever its case, padding and quotes, and with spaces or underscores inside."""
    if len(line) > 10_000 or re.search(r"\d{4}", line):  # The lines of every log come by here, and all have a time.
        return None
    for delimiter in _delimiters(line):
        headings = line.split() if delimiter == " " else [each.strip(' "') for each in line.split(delimiter)]
        if not all(map(_HEADING.fullmatch, headings)):
            continue
        names = tuple(map(_name, headings))
        has_id = bool({"jobid", "jobidraw"} & set(names))
        if has_id and (delimiter != " " or "  " in line):
            is_enough = len(set(names) & set(STORED)) >= _LEAST_KNOWN_NAMES
        else:
            is_enough = len(set(names) & KNOWN) >= _LEAST_KNOWN_WORDS
        if (is_enough or set(names) - {""} <= KNOWN) and not _OF_HPC_PACK & set(names):
            return Layout(delimiter, names)
    return None


def with_widths(layout: Layout, rule: str) -> Layout:
    widths = tuple(map(len, rule.split()))
    return replace(layout, widths=widths) if layout.delimiter == " " and len(widths) == len(layout.names) else layout


def with_id_style(layout: Layout, lines: Sequence[str]) -> Layout:
    """pandas turns a column of ids into floats. Job 1 is then written like its own step 1.0, but it has a user."""
    rows = [dict(zip(layout.names, cells, strict=True)) for cells in whole_rows(layout, lines)]
    ids = {(row.get("jobid", row.get("jobidraw", "")), row.get("user") or row.get("uid")) for row in rows}
    ids = {(job_id, user) for job_id, user in ids if job_id[:1].isdigit()}
    if not ids:
        return layout
    are_floats = all(re.fullmatch(r"\d+\.\d+", job_id) for job_id, _ in ids)
    return replace(layout, has_float_ids=are_floats and any(user and job_id.endswith(".0") for job_id, user in ids))


def whole_rows(layout: Layout, lines: Sequence[str]) -> Iterator[list[str]]:
    """The cells, as written, of the lines that have one for each column."""
    for line in lines:
        try:
            cells = cells_of(line, replace(layout, has_float_ids=False))
        except UnsplittableError:
            continue
        if len(cells) == len(layout.names):
            yield cells


def stored_layout(written: str) -> Layout:
    """The reverse of `Layout.written`."""
    header, _, rule = written.partition("\n")
    layout = header_layout(header)
    assert layout is not None
    return with_widths(layout, rule)


def named_layout(columns: str, head: Sequence[str]) -> Layout:
    """`columns` is a key of XDMOD_LAYOUTS, or the list that was given to `sacct --noheader --format`."""
    names = tuple(_name(name.partition("%")[0]) for name in XDMOD_LAYOUTS.get(columns, columns).split(","))
    if not all(name[:1].isalpha() for name in names):
        raise UnreadableError(
            f"--columns must be sacct's names joined by commas, or one of {', '.join(XDMOD_LAYOUTS)}."
        )
    sample = head[:20]
    layouts = []
    for delimiter in dict.fromkeys([*_delimiters("a".join(sample[:3])), *sample[0], "|"]):
        has_final_delimiter = all(line.endswith(delimiter) and line.count(delimiter) >= len(names) for line in head)
        layouts.append(Layout(delimiter, (*names, "") if has_final_delimiter else names))
    records = {layout: sum(_is_record(line, layout) for line in sample) for layout in layouts}
    best = max(layouts, key=lambda layout: (records[layout], layout.delimiter == "|"))
    if not records[best] and "|" not in sample[0]:
        raise UnreadableError(
            f"no delimiter splits its lines into the {len(names)} columns that --columns names. Check the list and "
            "its order. Fixed-width output needs its header."
        )
    return best


def xdmod_layout(head: Sequence[str]) -> Layout | None:
    """Decided from many rows, since a name with a pipe changes a row's count and old jobs have blank requests."""
    rows = [fields for line in head if _ROW_START.match(line) and len(fields := line.split("|")) >= 25]

    def mostly(position: int, pattern: str) -> bool:
        return 2 * sum(bool(row[position - 1] and re.fullmatch(pattern, row[position - 1])) for row in rows) > len(rows)

    if not mostly(11, TIME):
        return None
    if not mostly(10, TIME) or not mostly(14, DURATION):
        name = "xdmod-10"
    elif mostly(24, DURATION):
        name = "xdmod-9.0"
    else:
        is_tres = [("cpu=" in row[20]) for row in rows if row[20]]
        name = "xdmod-9.5" if 2 * sum(is_tres) > len(is_tres) else "xdmod-6.5"
    return Layout("|", tuple(XDMOD_LAYOUTS[name].split(",")))


def _name(heading: str) -> str:
    return re.sub("[^a-z0-9]", "", heading.lower())


def _delimiters(line: str) -> list[str]:
    """What stands between the line's words, less padding and quotes. The most frequent first, and a space last."""
    runs = [run.strip(' "') or run.strip(" ") or " " for run in re.findall(r"(?<=[^\W_])[\W_]+(?=[^\W_])", line)]
    return sorted(dict.fromkeys(runs), key=lambda run: (run == " ", -runs.count(run)))


def _is_record(line: str, layout: Layout) -> bool:
    try:
        return split_record(line, layout) is not None
    except UnsplittableError:
        return False
