"""Find the delimiter and the columns of sacct's output, from its header or, for Open XDMoD's, from its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.slurm.columns import DURATION, JOB_ID, STORED, TIME, XDMOD_LAYOUTS

_NAME = r"[A-Za-z][A-Za-z0-9]*"
_HEADER = re.compile(rf"{_NAME}([^A-Za-z0-9]+?){_NAME}(?:\1{_NAME})*\1?")
_LEAST_KNOWN_NAMES = 3  # Fewer could be a line of a script, such as `echo $JOBID`.
_ROW_START = re.compile(rf"(?:{JOB_ID})\|(?:{JOB_ID})\|")


@dataclass(frozen=True)
class Layout:
    delimiter: str
    names: tuple[str, ...]
    """In lower case. `sacct --parsable` ends each line with a delimiter, and so with an empty name."""


def header_layout(line: str) -> Layout | None:
    header = _HEADER.fullmatch(line) if len(line) < 10_000 else None
    if not header or not header[1].strip(" "):
        return None
    names = tuple(line.lower().split(header[1]))
    # HPC Pack's tables have a JobID too, but also a requeue id or an owner.
    is_slurm = {"jobid", "jobidraw"} & set(names) and not {"requeueid", "owner", "totalcputime"} & set(names)
    return Layout(header[1], names) if is_slurm and len(set(names) & set(STORED)) >= _LEAST_KNOWN_NAMES else None


def named_layout(columns: str, head: Sequence[str]) -> Layout:
    """`columns` is a key of XDMOD_LAYOUTS, or the list that was given to `sacct --noheader --format`."""
    names = tuple(name.strip().partition("%")[0].lower() for name in XDMOD_LAYOUTS.get(columns, columns).split(","))
    if not all(re.fullmatch(_NAME, name) for name in names):
        raise UnreadableError(
            f"--columns must be sacct's names joined by commas, or one of {', '.join(XDMOD_LAYOUTS)}."
        )
    has_final_delimiter = head and all(line.endswith("|") and line.count("|") >= len(names) for line in head)
    return Layout("|", (*names, "") if has_final_delimiter else names)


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
