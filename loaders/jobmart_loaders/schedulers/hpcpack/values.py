"""Turn the values that PowerShell, SQL Server and the REST service write into one spelling each."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from jobmart_loaders.text.dates import WrittenDate

Convert = Callable[[Any], Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_DATE = re.compile(r"\\?/Date\((-?\d+)(?:[+-]\d{4})?\)\\?/")
_TIME_SPAN = re.compile(r"(?:(\d+)[.:])?(\d+):(\d\d):(\d\d)(?:[.,](\d+))?")
_TYPE_NAME = re.compile(r"(?:System|Microsoft)\.[\w.]+(?:`\d+)?\[.*\]|(?:System\.Collections|Microsoft\.Hpc)\.[\w.]+")
_FIRST_REAL_YEAR = 1971  # .NET's unset date is in the year 1, COM's in 1899, and SQL Server's in 1753 or 1900.


def date_order_shown(value: Any) -> str | None:
    """`month-first` or `day-first` if the value settles it, `either` if it depends on it, else None."""
    written = WrittenDate(value) if isinstance(value, str) and not value[:3].isdigit() else None
    return written.order_shown if written and written.is_in_numbers and not written.has_dots else None


def moment(value: Any, date_order: str | None, *, is_utc: bool) -> str | None:
    """ISO text, ending in Z unless it is a local time. None if unset; ValueError if it is no time."""
    if isinstance(value, dict):  # Windows PowerShell can wrap a date with its display text.
        value = value.get("value")
    written = WrittenDate(str(value))
    try:
        if milliseconds := _EPOCH_DATE.fullmatch(written.text):
            time = _EPOCH + timedelta(milliseconds=max(0, int(milliseconds[1])))
        elif written.is_in_numbers:
            # Every culture that writes dots puts the day first.
            time = written.read("day-first" if written.has_dots else date_order)
        else:
            raise ValueError(value)
        if time.year < _FIRST_REAL_YEAR or written.last_year == "01":  # The year 1 again, written short.
            return None
        if time.tzinfo:
            time, is_utc = time.astimezone(UTC).replace(tzinfo=None), True
    except OverflowError:
        raise ValueError(value) from None
    return time.isoformat() + "Z" * is_utc


def integer(value: Any) -> int:
    if type(value) is str and len(value) < 19 and value.isdecimal():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise ValueError(value)
    text = str(value).strip()
    # A spreadsheet shortens a large number to 2.88E+10, which has lost digits, so that stays an error.
    number = int(re.sub(r"[.,]0+$", "", text) if not text.isdigit() else text)
    if abs(number) >= 2**63:
        raise ValueError(value)
    return number


def boolean(value: Any) -> bool:
    return bool(("false", "true", "0", "1").index(str(value).strip().lower()) % 2)


def text(value: Any) -> str | None:
    """Text or a list of names. CSV writes a collection as its type's name, which says nothing."""
    if isinstance(value, list):
        return ",".join(filter(None, map(_list_item, value))) or None
    if isinstance(value, dict):
        version = [value[part] for part in ("Major", "Minor", "Build", "Revision") if part in value]
        return ".".join(map(str, version)) or None
    return None if _TYPE_NAME.fullmatch(str(value)) else str(value)


def _list_item(item: Any) -> str | None:
    if isinstance(item, dict):  # An allocation list pairs each node with a count.
        return f"{item['Key']}:{item.get('Value')}" if "Key" in item else None
    return None if item is None or isinstance(item, list) else str(item)


def seconds(value: Any) -> float | None:
    """A TimeSpan or a number of seconds. No limit is None."""
    if isinstance(value, dict):
        return integer(value.get("Ticks")) / 10**7
    if span := _TIME_SPAN.fullmatch(str(value).strip()):
        days, hours, minutes, whole, fraction = span.groups()
        return int(days or 0) * 86400 + int(hours) * 3600 + int(minutes) * 60 + float(f"{whole}.{fraction or 0}")
    return None if str(value).lower() == "infinite" else integer(value)


def enum(names: Mapping[int, str], *, is_flags: bool = False) -> Convert:
    """JSON has an enum's number, CSV its name. One that is not known stays as written."""
    by_name = {name.lower(): name for name in names.values()}

    def convert(value: Any) -> str:
        written = str(text(value)).strip()
        if not written.isdigit():
            return by_name.get(written.lower(), written)
        if is_flags:
            return ", ".join(name for bit, name in names.items() if int(written) & bit) or written
        return names.get(int(written), written)

    return convert
