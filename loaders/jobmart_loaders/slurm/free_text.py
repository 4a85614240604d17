"""Split a record whose free text holds the delimiter or newlines, by the typed columns around it."""

from jobmart_loaders.slurm.columns import FREE_TEXT, PATTERNS, STORED, fits
from jobmart_loaders.slurm.layouts import Layout

_MOST_EXTRA_DELIMITERS = 200
_COMMA_LISTS = ("alloctres", "reqtres", "tresusageintot", "reqgres", "allocgres", "nodelist", "partition")


class AmbiguousError(ValueError):
    """The record can be split in ways that differ in a column that is accounted from."""


def split_record(text: str, layout: Layout) -> list[str | None] | None:
    """The fields, or None if no split fits. A field is None where splits that fit disagree on free text."""
    pieces, names = text.split(layout.delimiter), layout.names
    extra = len(pieces) - len(names)
    if not 0 <= extra <= _MOST_EXTRA_DELIMITERS:
        return None
    if extra and layout.delimiter == "," and (lists := [name for name in _COMMA_LISTS if name in names]):
        raise AmbiguousError(lists[0])

    def moves(column: int, used: int) -> range:
        """How many extra delimiters can be used up after this column, given those used before it."""
        if names[column] in FREE_TEXT:
            return range(used, extra + 1)
        return range(used, used + fits(names[column], pieces[column + used]))

    reachable = [{0}]
    for column in range(len(names)):
        reachable.append({after for used in reachable[-1] for after in moves(column, used)})
    if extra not in reachable[-1]:
        return None

    fields: list[str | None] = []
    ends = {extra}
    for column in reversed(range(len(names))):
        spans = {(used, after) for used in reachable[column] for after in ends if after in moves(column, used)}
        values = {layout.delimiter.join(pieces[column + used : column + after + 1]) for used, after in spans}
        if len(values) > 1 and names[column] not in FREE_TEXT and names[column] in (*STORED, "cluster"):
            raise AmbiguousError(names[column])
        fields.append(values.pop() if len(values) == 1 else None)
        ends = {used for used, _ in spans}
    return fields[::-1]


def can_begin_record(line: str, layout: Layout) -> bool:
    """Whether the line starts as a record does, with at least one typed value in its place."""
    is_typed = False
    for name, piece in zip(layout.names, line.split(layout.delimiter)[:-1], strict=False):
        if name in FREE_TEXT and not is_typed:
            continue
        if name in FREE_TEXT:
            break
        if not fits(name, piece):
            return False
        is_typed = is_typed or (name in PATTERNS and piece != "")
    return is_typed
