"""Turn a row of an export into the record that is stored, leaving out whatever is not known."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any

import orjson

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.hpcpack.properties import PROPERTIES, Property, folded, kind_of
from jobmart_loaders.hpcpack.rows import Row
from jobmart_loaders.hpcpack.values import Convert, date_order_shown, moment

DateOrder = Callable[[], str | None]
"""Asked only where a date depends on it, since finding it can take a pass over the file."""

_LOCAL_ROUTES = ("cmdlet", "history_cmdlet")
_EMPTY: tuple[object, ...] = ("", None, {})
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
_TASK_ID = re.compile(r"(\d{1,18})\.(\d{1,18})(?:\.(\d{1,18}))?")
_TASK_ID_PARTS = {"parent_job_id": "ParentJobId", "job_task_id": "JobTaskId", "instance_id": "InstanceId"}


@dataclass(frozen=True)
class _Layout:
    kind: str
    route: str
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
    return _Layout(kind, route, kept, ", ".join(dropped) or None)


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


def proves_milliseconds(rows: Iterable[Row], date_order: DateOrder) -> bool:
    """Whether an early row of JobHistoryView would hold less than a core if its RunTime were microseconds."""
    for row in islice(rows, _ROWS_FOR_PROOF):
        layout = None if row.fault else _layout(row.names, row.is_rest)
        if layout and layout.route == "history_view":
            record = _converted(row, layout, date_order, False)
            if not record["fault"] and 1 <= _implied_cores(record["properties"]) <= 100:
                return True
    return False


def _implied_cores(properties: dict[str, Any]) -> int:
    """With RunTime as milliseconds. 0 if the row is too short a run to tell."""
    try:
        start, end = (datetime.fromisoformat(properties[name]) for name in ("start_time", "end_time"))
        seconds = (end - start).total_seconds()
        return round(float(properties["history_runtime"]) / 1000 / seconds) if seconds >= 10 else 0
    except (KeyError, TypeError, ValueError):
        return 0


def record_of(row: Row, date_order: DateOrder, is_in_milliseconds: bool) -> str:
    """JSON for the parser, or nothing for a line that is skipped."""
    if not row.names:
        return ""
    layout = _layout(row.names, row.is_rest)
    if layout is None or row.fault:
        # Fields that may have shifted, or belong to no known kind, could be anything.
        record = {"fault": row.fault or "it is no known kind of row", "fields": "withheld"}
    else:
        record = _converted(row, layout, date_order, is_in_milliseconds)
    return "" if row.is_cut and record["fault"] else _as_json(record)


def _as_json(record: dict[str, Any]) -> str:
    try:
        return orjson.dumps(record, option=orjson.OPT_SORT_KEYS).decode()
    except orjson.JSONEncodeError:  # Half of a surrogate pair, which is mended later.
        return json.dumps(record, sort_keys=True)


def _converted(row: Row, layout: _Layout, date_order: DateOrder, is_in_milliseconds: bool) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    fault = None
    is_utc_route = layout.route not in _LOCAL_ROUTES
    for at, name, each in layout.kept:
        value = row.values[at]
        if value in _EMPTY or name in properties:
            continue
        if layout.kind == "task" and name == "id" and (parts := _task_id_parts(value)):
            properties |= parts
            continue
        is_utc = name == "row_time" or is_utc_route
        convert = _read_text if type(value) is str else _read
        value, is_readable = convert(each.convert, value, date_order, is_utc)
        if not is_readable and each.is_vital:
            fault = fault or f"{row.names[at]} is not a {'whole number' if each.convert else 'time'}: {value!r:.40}"
        if value is not None:
            properties[name] = value
    if layout.kind == "task" and "job_task_id" not in properties and layout.route == "cmdlet" and "id" in properties:
        properties["job_task_id"] = properties.pop("id")  # The cmdlet shows no store key.
    if missing := [name for name in _NEEDED[layout.kind] if name not in properties]:
        fault = fault or f"the {layout.kind} row has no {missing[0]}"
    has_job = layout.kind not in ("node", "cluster")
    job_number = properties.get("parent_job_id", properties.get("id")) if has_job else 0
    if not isinstance(job_number, int):
        return {"fault": "it has no job id", "fields": "withheld"}  # It may be the rest of a value, not a row.
    if is_in_milliseconds and layout.route == "history_view" and _implied_cores(properties) in _MANY_CORES:
        properties["is_runtime_unit_proven"] = True
    return {
        "fault": fault,
        "kind": "job" if layout.kind == "history" else layout.kind,
        "route": layout.route,
        "job_number": job_number,
        "properties": properties,
        "dropped_fields": layout.dropped,
    }


def _read(convert: Convert | None, value: Any, date_order: DateOrder, is_utc: bool) -> tuple[Any, bool]:
    """The value in its stored spelling, or else as written, and which of the two it is."""
    try:
        if convert:
            return convert(value), True
        needs_order = isinstance(value, dict) or date_order_shown(value)
        return moment(value, date_order() if needs_order else None, is_utc=is_utc), True
    except ValueError:
        return None if isinstance(value, dict | list) else str(value), False


# Neighbouring rows share most of their values, times included.
_read_text = lru_cache(maxsize=1 << 16)(_read)


def _task_id_parts(value: Any) -> dict[str, int]:
    """412.1.3 is job, task and instance. JSON from PowerShell has the three as an object."""
    if isinstance(value, dict):
        value = ".".join(str(value.get(part) or 0) for part in _TASK_ID_PARTS.values())
    parts = _TASK_ID.fullmatch(value) if isinstance(value, str) else None
    return {name: int(part) for name, part in zip(_TASK_ID_PARTS, parts.groups(), strict=True) if part} if parts else {}
