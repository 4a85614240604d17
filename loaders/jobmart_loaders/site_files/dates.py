"""Read dates and times as spreadsheets of any country write them, without guessing."""

import re
import warnings
from collections.abc import Iterable
from datetime import datetime

from dateutil import parser

_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_YEAR_FIRST = re.compile(r"\d{4}([-/.])\d{1,2}\1\d{1,2}(?!\d)|\d{8}(?!\d)")
_YEAR_UNCLEAR = re.compile(r"\d\d-(0[1-9]|1[0-2])-([0-2]\d|3[01])(?!\d)")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
_SPELLING = "is not a date. Write it as 2024-03-31, or 2024-03-31 14:30 for a time"


class _Calendar(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """dateutil's own choice of century moves with today's date."""
        return year if century_specified or year > 99 else year + 2000


def has_clock_time(text: str) -> bool:
    return bool(re.search(r"\d:\d|\d ?[ap]m|\dT\d", text, re.IGNORECASE))


class DateReader:
    """3/4/2024 can be read in two ways, so the file's other dates tell its order, or else the user."""

    def __init__(self, texts: Iterable[str], date_order: str | None) -> None:
        orders = {order for text in texts if (order := _only_order(text))}
        self._given_order = date_order
        self._orders: set[str | None] = {*orders} or {date_order} - {None}

    def read(self, text: str) -> datetime:
        is_day_first = False
        if parts := _YEAR_LAST.match(text):
            if _YEAR_UNCLEAR.match(text) and not self._given_order:
                raise ValueError(
                    "could start with its year or end with it. Write it as 2024-03-31, or give --date-order"
                )
            orders = self._orders or {"day-first" if parts[2] == "." else None}
            order = _only_order(text) or (next(iter(orders)) if len(orders) == 1 else None)
            if order is None and int(parts[1]) != int(parts[3]):
                raise ValueError("could be day first or month first. Write it as 2024-03-31, or give --date-order")
            is_day_first = order == "day-first"
        elif not _YEAR_FIRST.match(text) and not _MONTH_NAME.search(text):
            raise ValueError(_SPELLING)
        # dateutil fills what is missing from a default, and reads GMT+1 as POSIX does, with the other sign.
        text = re.sub(r"(?:UTC|GMT)(?=[-+]\d)", "", text)
        try:
            with warnings.catch_warnings(action="error"):
                first, second = (
                    parser.parse(text, _Calendar(), default=default, dayfirst=is_day_first, tzinfos=_offset_only)
                    for default in (datetime(2001, 1, 1), datetime(2002, 2, 2))
                )
        except (ValueError, OverflowError, Warning) as error:
            raise ValueError(_SPELLING) from error
        if first != second or first.year < 1900:
            raise ValueError(_SPELLING)
        return first


def _offset_only(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"{name} names more than one zone")
    return offset


def _only_order(text: str) -> str | None:
    parts = _YEAR_LAST.match(text)
    if parts and int(parts[1]) > 12:
        return "day-first"
    return "month-first" if parts and int(parts[3]) > 12 else None
