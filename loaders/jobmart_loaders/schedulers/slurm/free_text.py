"""Split a record whose values hold delimiters or newlines, by anchoring on the typed columns around them."""

import re
from collections.abc import Sequence

from jobmart_loaders.schedulers.slurm.cells import Layout, UnsplittableError, cells_of, has_open_quote
from jobmart_loaders.schedulers.slurm.columns import FREE_TEXT, PATTERNS, STORED, TRES_LISTS, fits

_MOST_EXTRA_DELIMITERS = 200
_MOST_IN_ONE_VALUE = 40
_INSIDE_VALUES = (",", ":", "-", " ", "=", "/", ".", "_", "+")
_PLAIN_LISTS = ("reqgres", "allocgres", "nodelist", "partition")
_HOSTS = re.compile(r"None assigned|[^\s,\[]+(\[[\d,-]+\][^\s,\[]*)+")
_RESOURCE = re.compile(r"(billing|cpu|energy|mem|node|pages|vmem|\w+/[^\s=]+)=[^\s=]*")

Fields = list[str | None]


def split_record(text: str, layout: Layout) -> Fields | None:
    """The fields, or None if no split fits. A field is None where splits that fit disagree on free text."""
    pieces = cells_of(text, layout)
    if not 0 <= len(pieces) - len(layout.names) <= _MOST_EXTRA_DELIMITERS:
        return None
    # With such a delimiter nearly every record has extra ones, and its typed values are by far their likeliest place.
    if layout.delimiter in _INSIDE_VALUES and (fields := _share_out(pieces, layout, may_use_text=False)):
        return fields
    return _share_out(pieces, layout, may_use_text=True)


def _share_out(pieces: Sequence[str], layout: Layout, *, may_use_text: bool) -> Fields | None:
    names = layout.names
    extra = len(pieces) - len(names)

    def value(column: int, used: int, after: int) -> str:
        return layout.delimiter.join(pieces[column + used : column + after + 1]).strip(" ")

    def moves(column: int, used: int) -> list[int]:
        """How many extra delimiters can be used up after this column, given those used before it."""
        name = names[column]
        if name in FREE_TEXT:
            return list(range(used, extra + 1)) if may_use_text else [used]
        if name in TRES_LISTS and layout.delimiter == ",":
            entries = _resources_at_start(pieces[column + used : column + extra + 1])
            if entries:
                return [used + entries - 1]
        found = [used] if fits(name, value(column, used, used)) else []
        if layout.delimiter in _INSIDE_VALUES and (name in PATTERNS or name in _PLAIN_LISTS):
            longer = range(used + 1, min(extra, used + _MOST_IN_ONE_VALUE) + 1)
            is_list = may_use_text and layout.delimiter == "," and name in _PLAIN_LISTS
            found += [after for after in longer if is_list or _is_one_value(name, value(column, used, after))]
        return found

    steps: list[dict[int, list[int]]] = []
    reachable = {0}
    for column in range(len(names)):
        steps.append({used: moves(column, used) for used in reachable})
        reachable = {after for each in steps[-1].values() for after in each}
    if extra not in reachable:
        return None

    fields: Fields = []
    ends = {extra}
    for column, name in reversed(list(enumerate(names))):
        spans = {(used, after) for used, each in steps[column].items() for after in each if after in ends}
        values = {value(column, used, after) for used, after in spans}
        if len(values) > 1 and name not in FREE_TEXT and name in (*STORED, "cluster"):
            raise UnsplittableError(
                f"a value holds the delimiter, and {name} cannot be told from it. Export with another --delimiter"
            )
        fields.append(values.pop() if len(values) == 1 else None)
        ends = {used for used, _ in spans}
    return fields[::-1]


def _resources_at_start(pieces: Sequence[str]) -> int:
    """How many of the pieces are one list. ReqTRES stands beside AllocTRES, which begins where a name comes again."""
    names: set[str] = set()
    for piece in pieces:
        entry = _RESOURCE.fullmatch(piece)
        if not entry or entry[1] in names:
            break
        names.add(entry[1])
    return len(names)


def _is_one_value(name: str, text: str) -> bool:
    if name == "nodelist":
        return bool(_HOSTS.fullmatch(text))
    return name in PATTERNS and bool(text[:1].isalnum()) and fits(name, text)


def can_begin_record(line: str, layout: Layout) -> bool:
    """Whether the line starts as a record does, with at least one typed value in its place."""
    is_typed = False
    for name, written in zip(layout.names, line.split(layout.delimiter)[:-1], strict=False):
        piece = written.strip(' "')
        if name in FREE_TEXT and not is_typed:
            continue
        if name in FREE_TEXT:
            break
        if not fits(name, piece):
            return False
        is_typed = is_typed or (name in PATTERNS and piece != "")
        if is_typed and has_open_quote(line, layout):
            break  # Quoted delimiters may follow, which shift the pieces.
    return is_typed
