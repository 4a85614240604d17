"""Turn a row of an export into the record that is stored, leaving out whatever is not known."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any

import orjson

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.hpcpack.columns import Column, Compound, DateOrder
from jobmart_loaders.schedulers.hpcpack.properties import PROPERTIES, Property, folded, kind_of
from jobmart_loaders.schedulers.hpcpack.rows import Row
from jobmart_loaders.schedulers.hpcpack.values import date_order_shown

_LOCAL_ROUTES = ("cmdlet", "history_cmdlet")
_NEEDED = {
    "job": ("id",),
    "history": ("id", "state", "end_time"),
    "allocation": ("id", "node_name", "start_time"),
    "task": ("parent_job_id", "job_task_id"),
    "counters": ("id",),
    "node": ("name",),
    "cluster": (),
}
_ROWS_FOR_PROOF = 2000
# Large but possible. One such row alone looks like microseconds, so it notes what the rest of its file proves.
_MANY_CORES = range(500, 5000)


@dataclass(frozen=True, eq=False)
class _Layout:
    kind: str
    route: str
    titles: tuple[str, ...]
    kept: tuple[tuple[int, str, Property], ...]
    """Each known field's position, stored name and property."""
    dropped: str | None


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...], is_rest: bool) -> _Layout | None:
    given = [folded(name) for name in names]
    kind = kind_of(set(given))
    if kind is None:
        return None
    known = {folded(alias): (name, each) for name, each in PROPERTIES[kind].items() for alias in (name, *each.aliases)}
    if kind == "history":
        route = "history_cmdlet" if "event" in given else "history_view"
    elif kind == "allocation":
        route = "history_view"
    elif is_rest:
        route = "rest"
    else:
        route = "api" if kind == "counters" or "minimumnumberofcores" in given else "cmdlet"
    kept = tuple((at, *known[name]) for at, name in enumerate(given) if name in known)
    dropped = sorted(name for name, key in zip(names, given, strict=True) if key and key not in known)
    return _Layout(kind, route, names, kept, ", ".join(dropped) or None)


def date_order_of(rows: Iterable[Row]) -> str | None:
    """The order that the file's own dates show. None if no date depends on it."""
    doubtful = None
    for row in rows:
        layout = None if row.fault else _layout(row.names, row.is_rest)
        for at, _, each in layout.kept if layout else ():
            shown = None if each.convert else date_order_shown(row.values[at])
            if shown == "either":
                doubtful = doubtful or (row.number, row.values[at])
            elif shown:
                return shown
    if doubtful:
        raise UnreadableError(
            f"day and month cannot be told apart in {doubtful[1]!r}, nor in any other date of the file. "
            "Give --date-order month-first or --date-order day-first, or set date_order for the cluster.",
            doubtful[0],
        )
    return None


class Converter:
    """Converts the rows of one file."""

    def __init__(self, date_order: DateOrder) -> None:
        self._date_order = date_order
        self._is_in_milliseconds = False
        self._columns_of = lru_cache(maxsize=32)(self._find_columns)

    def settle_runtime_unit(self, rows: Iterable[Row]) -> None:
        """Note whether an early row of JobHistoryView would hold less than a core if its RunTime were microseconds."""
        for row in islice(rows, _ROWS_FOR_PROOF):
            layout = None if row.fault else _layout(row.names, row.is_rest)
            if layout and layout.route == "history_view":
                record = self._converted(row, layout)
                if not record["fault"] and 1 <= _implied_cores(record["properties"]) <= 100:
                    self._is_in_milliseconds = True
                    return

    def record_of(self, row: Row) -> str:
        """JSON for the parser, or nothing for a line that is skipped."""
        if not row.names:
            return ""
        layout = _layout(row.names, row.is_rest)
        if layout is None or row.fault:
            # Fields that may have shifted, or belong to no known kind, could be anything.
            record = {"fault": row.fault or "it is no known kind of row", "fields": "withheld"}
        else:
            record = self._converted(row, layout)
        return "" if row.is_cut and record["fault"] else _as_json(record)

    def _find_columns(self, layout: _Layout) -> list[tuple[int, str, Column]]:
        return [
            (
                at,
                name,
                Column(
                    layout.titles[at],
                    name,
                    each,
                    self._date_order,
                    is_utc=name == "row_time" or layout.route not in _LOCAL_ROUTES,
                    is_task_id=layout.kind == "task" and name == "id",
                ),
            )
            for at, name, each in layout.kept
        ]

    def _converted(self, row: Row, layout: _Layout) -> dict[str, Any]:
        properties: dict[str, Any] = {}
        fault, values = None, row.values
        for at, name, column in self._columns_of(layout):
            if name in properties:
                continue
            value = values[at]
            value = column[value] if type(value) is str else column.read(value)
            if type(value) is Compound:
                properties |= value.properties
                fault = fault or value.fault
            elif value is not None:
                properties[name] = value
        kind = layout.kind
        if kind == "task" and "job_task_id" not in properties and layout.route == "cmdlet" and "id" in properties:
            properties["job_task_id"] = properties.pop("id")  # The cmdlet shows no store key.
        for name in _NEEDED[kind]:
            if name not in properties:
                fault = fault or f"the {kind} row has no {name}"
        job_number = 0 if kind in ("node", "cluster") else properties.get("parent_job_id", properties.get("id"))
        if not isinstance(job_number, int):
            return {"fault": "it has no job id", "fields": "withheld"}  # It may be the rest of a value, not a row.
        if self._is_in_milliseconds and layout.route == "history_view" and _implied_cores(properties) in _MANY_CORES:
            properties["is_runtime_unit_proven"] = True
        return {
            "fault": fault,
            "kind": "job" if kind == "history" else kind,
            "route": layout.route,
            "job_number": job_number,
            "properties": properties,
            "dropped_fields": layout.dropped,
        }


def _implied_cores(properties: dict[str, Any]) -> int:
    """With RunTime as milliseconds. 0 if the row is too short a run to tell."""
    try:
        start, end = (datetime.fromisoformat(properties[name]) for name in ("start_time", "end_time"))
        seconds = (end - start).total_seconds()
        return round(float(properties["history_runtime"]) / 1000 / seconds) if seconds >= 10 else 0
    except (KeyError, TypeError, ValueError):
        return 0


def _as_json(record: dict[str, Any]) -> str:
    try:
        return orjson.dumps(record, option=orjson.OPT_SORT_KEYS).decode()
    except orjson.JSONEncodeError:  # Half of a surrogate pair, which is mended later.
        return json.dumps(record, sort_keys=True)
