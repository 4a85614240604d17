"""Which unit each department belongs to, and each unit above it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.checks import no_overlap, one_value
from jobmart_loaders.site_files.declaration import Kind, Row
from jobmart_loaders.site_files.topics import HARDWARE, PLACE, TIME, WORK

MOST_LEVELS = 100


def _check_no_cycle(rows: Sequence[Row]) -> None:
    """Two units may swap places over time, so only rows that share a day make a cycle."""
    by_unit = defaultdict(list)
    for row in rows:
        by_unit[row.values["unit"].lower()].append(row)

    def climb(chain: list[Row], first: date, last: date) -> None:
        row = chain[-1]
        first, last = max(first, row.values["start_date"] or first), min(last, row.values["end_date"] or last)
        parent = (row.values["parent"] or "").lower()
        if first > last or not parent:
            return
        units = [each.values["unit"].lower() for each in chain]
        if parent in units:
            cycle = chain[units.index(parent) :]
            names = " under ".join(repr(each.values["unit"]) for each in (*cycle, cycle[0]))
            when = "" if first == date.min else f", on {first}"
            raise UnreadableError(f"it makes a cycle: {names}{when}.", max(each.line_number for each in cycle))
        if len(chain) >= MOST_LEVELS:
            raise UnreadableError(f"a hierarchy can have {MOST_LEVELS} levels at most.", chain[0].line_number)
        for above in by_unit.get(parent, ()):
            climb([*chain, above], first, last)

    for row in rows:
        climb([row], date.min, date.max)


HIERARCHY = Kind(
    name="hierarchy",
    columns={"unit": "text", "parent": "text", "name": "text", "start_date": "date", "end_date": "date"},
    required=frozenset({"unit", "parent"}),
    may_be_empty=frozenset({"parent"}),
    examples=("SCI,,Faculty of Science,,", "Physics,SCI,,,", "Chemistry,SCI,,2024-01-01,"),
    checks=(
        no_overlap("parent", per=("unit",), unless_equal=("parent",)),
        one_value("name", per=("unit",)),
        _check_no_cycle,
    ),
    narrowed_by=(TIME, WORK, HARDWARE, PLACE),
)
