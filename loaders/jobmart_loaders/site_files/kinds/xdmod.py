"""The three files that Open XDMoD imports, each read as one of our kinds."""

from collections.abc import Sequence
from dataclasses import replace

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.checks import no_overlap
from jobmart_loaders.site_files.declaration import Layout, Row
from jobmart_loaders.site_files.kinds.hierarchy import HIERARCHY
from jobmart_loaders.site_files.kinds.membership import MEMBERSHIP
from jobmart_loaders.site_files.kinds.names import NAMES


def _check_parents_are_listed(rows: Sequence[Row]) -> None:
    """This also tells the file of names, which has as many cells, from a hierarchy."""
    units = {row.values["unit"].lower() for row in rows}
    for row in rows:
        if (parent := row.values["parent"]) and parent.lower() not in units:
            raise UnreadableError(f"its parent {parent!r} is not the key of any row.", row.line_number)


_KINDS = (
    replace(
        HIERARCHY,
        layout=Layout(name="xdmod-hierarchy", places=("unit", "name", "parent"), fewest_cells=3),
        checks=(*HIERARCHY.checks, _check_parents_are_listed),
    ),
    replace(
        MEMBERSHIP,
        layout=Layout(name="xdmod-groups", places=("group", "department"), fewest_cells=2),
        required=frozenset({"group", "department"}),
        stand_ins={},
        checks=(no_overlap("department", per=("group",)),),
    ),
    replace(NAMES, layout=Layout(name="xdmod-names", places=tuple(NAMES.columns), fewest_cells=3)),
)
HEADERLESS = {kind.layout.name: kind for kind in _KINDS if kind.layout}
