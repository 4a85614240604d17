"""Read the values of one column of an export, remembering them: neighbouring rows share most of theirs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from jobmart_loaders.schedulers.hpcpack.properties import Property
from jobmart_loaders.schedulers.hpcpack.values import date_order_shown, moment

DateOrder = Callable[[], str | None]
"""Asked only where a date depends on it, since finding it can take a pass over the file."""

_EMPTY: tuple[object, ...] = ("", None, {})
_MOST_REMEMBERED = 4096
_LONGEST_REMEMBERED = 200
_DAY_AND_CLOCK = re.compile(r"(\d{1,4}[./-]\d\d?[./-]\d{1,4}) ([012]?\d:[0-5]\d:[0-5]\d(?:\.\d{1,7})?(?: [AP]M)?)")
_TASK_ID = re.compile(r"(\d{1,18})\.(\d{1,18})(?:\.(\d{1,18}))?")
_TASK_ID_PARTS = {"parent_job_id": "ParentJobId", "job_task_id": "JobTaskId", "instance_id": "InstanceId"}


@dataclass(frozen=True)
class Compound:
    """What a value gives that is not simply its column's property: other properties, or a fault."""

    properties: dict[str, Any]
    fault: str | None = None


class Column(dict[str, Any]):
    """`column[text]` is `column.read(text)`, at the speed of a lookup."""

    def __init__(
        self, title: str, name: str, kept_as: Property, date_order: DateOrder, *, is_utc: bool, is_task_id: bool
    ) -> None:
        self._title, self._name, self._property = title, name, kept_as
        self._date_order, self._is_utc, self._is_task_id = date_order, is_utc, is_task_id
        self._convert = kept_as.convert or self._time
        self._day = lru_cache(maxsize=_MOST_REMEMBERED)(self._whole_time)

    def __missing__(self, text: str) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        value = self.read(text)
        if len(text) <= _LONGEST_REMEMBERED:
            self[text] = value
        return value

    def read(self, value: Any) -> Any:
        """The value in its stored spelling, or else as written. None if there is nothing to store."""
        if value in _EMPTY:
            return None
        if self._is_task_id and (parts := _task_id_parts(value)):
            return Compound(parts)
        try:
            return self._convert(value)
        except ValueError:
            written = None if isinstance(value, dict | list) else str(value)
        if not self._property.is_vital:
            return written
        fault = f"{self._title} is not a {'whole number' if self._property.convert else 'time'}: {written!r:.40}"
        return Compound({} if written is None else {self._name: written}, fault)

    def _time(self, value: Any) -> str | None:
        """Few times repeat, but their days and their times of day do."""
        if type(value) is str and (parts := _DAY_AND_CLOCK.fullmatch(value)):
            midnight, clock = self._day(parts[1]), _clock(parts[2])
            return midnight and midnight.replace("00:00:00", clock)
        return self._whole_time(value)

    def _whole_time(self, value: Any) -> str | None:
        needs_order = isinstance(value, dict) or date_order_shown(value)
        return moment(value, self._date_order() if needs_order else None, is_utc=self._is_utc)


@lru_cache(maxsize=1 << 17)
def _clock(text: str) -> str:
    return str(moment(f"2000-01-01 {text}", None, is_utc=False)).partition("T")[2]


def _task_id_parts(value: Any) -> dict[str, int]:
    """412.1.3 is job, task and instance. JSON from PowerShell has the three as an object."""
    if isinstance(value, dict):
        value = ".".join(str(value.get(part) or 0) for part in _TASK_ID_PARTS.values())
    parts = _TASK_ID.fullmatch(value) if isinstance(value, str) else None
    return {name: int(part) for name, part in zip(_TASK_ID_PARTS, parts.groups(), strict=True) if part} if parts else {}
