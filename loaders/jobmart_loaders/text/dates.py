"""Read dates and times as spreadsheets and programs of any country write them, without guessing."""

import re
import warnings
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, get_args

from dateutil import parser

DateOrder = Literal["month-first", "day-first"]
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)

# Many times faster than dateutil, which also lacks these countries' words and takes 13/4 for day first unasked.
_IN_NUMBERS = re.compile(
    r"(\d{1,4})([./-]) ?(\d\d?)[./-] ?(\d{1,4})\.?(?:\s?г\.)?"  # noqa: RUF001 (Bulgarian puts its word for year here.)
    r"(?:[T,\s]+(?:klo |(上午|下午|오전|오후) ?)?(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?"
    r"\s*(?:([AaPp])\.?\s?[Mm]\.?)?\s*(Z|[+-]\d\d:?\d\d)?)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)([./-]) ?(\d\d?)[./-] ?(\d{1,4})")
_YEAR_UNCLEAR = re.compile(r"\d\d-(0[1-9]|1[0-2])-([0-2]\d|3[01])(?!\d)")
# dateutil finds a date in nearly any number, so it is asked only about text that is plainly one.
_PLAINLY_A_DATE = re.compile(
    r"^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.]) ?\d\d?\3 ?(\d\d){1,2}|\d{8})(?!\d)"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec",
    re.IGNORECASE,
)
_SPELLING = "is not a date. Write it as 2024-03-31, or 2024-03-31 14:30 for a time"


class WrittenDate:
    """One date, with or without a time of day."""

    def __init__(self, text: str) -> None:
        self.text = _plain(text)
        self._numbers = _IN_NUMBERS.fullmatch(self.text)
        self._year_last = _YEAR_LAST.match(self.text)
        self.is_in_numbers = self._numbers is not None
        """Whether it is day, month and year in digits, with at most an ordinary clock time."""
        self.last_year = self._year_last[4] if self._year_last else None
        """As written, if it comes after the day and the month."""
        self.has_dots = self._year_last is not None and self._year_last[2] == "."

    @property
    def order_shown(self) -> DateOrder | Literal["either"] | None:
        """The one order in which it can be read, or `either`. None if the order makes no difference."""
        first, second = (int(self._year_last[1]), int(self._year_last[3])) if self._year_last else (0, 0)
        if first == second or min(first, second) > 12:
            return None
        return "day-first" if first > 12 else "month-first" if second > 12 else "either"

    @property
    def has_clock_time(self) -> bool:
        return bool(self._numbers[6] if self._numbers else re.search(r"\d:\d|\d ?[ap]m|\dT\d", self.text, re.I))

    def read(self, order: str | None) -> datetime:
        """The order counts only where the year comes last. Raises ValueError if this is no date."""
        is_day_first = self._year_last is not None and order == "day-first"
        return _from_numbers(self._numbers, is_day_first) if self._numbers else _from_words(self.text, is_day_first)


class TypedDates:
    """The dates of a file that people typed. 3/4/2024 has two readings, so its other dates decide, or else the user."""

    def __init__(self, texts: Iterable[str], date_order: str | None) -> None:
        shown = {WrittenDate(text).order_shown for text in texts}.intersection(DATE_ORDERS)
        self._given_order = date_order
        self._orders: set[str | None] = {*shown} or {date_order} - {None}

    def read(self, written: WrittenDate) -> datetime:
        if _YEAR_UNCLEAR.match(written.text) and not self._given_order:
            raise ValueError("could start with its year or end with it. Write it as 2024-03-31, or give --date-order")
        order: str | None = written.order_shown
        if order == "either":
            orders = self._orders or {"day-first" if written.has_dots else None}
            order = next(iter(orders)) if len(orders) == 1 else None
            if order is None:
                raise ValueError("could be day first or month first. Write it as 2024-03-31, or give --date-order")
        try:
            moment = written.read(order)
        except ValueError as error:
            raise ValueError(_SPELLING) from error
        if moment.year < 1900:
            raise ValueError(_SPELLING)
        return moment


def _plain(time: str) -> str:
    """Greek and Canadian French spell the time their own way."""
    if " min " in time:
        time = re.sub(r" h | min ", ":", time).removesuffix(" s")
    return time.replace("π.μ.", "AM").replace("μ.μ.", "PM").replace("πμ", "AM").replace("μμ", "PM").strip()


def _from_numbers(parts: re.Match[str], is_day_first: bool) -> datetime:
    first, _, second, third, half_before, hour, minute, seconds, fraction, half_after, offset = parts.groups()
    if len(first) > 2:
        year, month, day = first, second, third
    else:
        month, day, year = (second, first, third) if is_day_first else (first, second, third)
    hours = int(hour or 0)
    if half := half_before or half_after:
        is_afternoon = half in ("P", "p", "下午", "오후")
        if hours > (23 if is_afternoon else 12):
            raise ValueError(f"{hour} {half} is no hour")
        hours = hours % 12 + 12 * is_afternoon
    years = int(year) + 2000 * (len(year) == 2)
    microseconds = int((fraction or "")[:6].ljust(6, "0"))
    time = datetime(years, int(month), int(day), hours, int(minute or 0), int(seconds or 0), microseconds)
    return datetime.fromisoformat(time.isoformat() + offset) if offset else time


def _from_words(text: str, is_day_first: bool) -> datetime:
    if not _PLAINLY_A_DATE.search(text):
        raise ValueError(text)
    # dateutil fills what is missing from a default, and reads GMT+1 as POSIX does, with the other sign.
    text = re.sub(r"(?:UTC|GMT)(?=[-+]\d)", "", text)
    try:
        with warnings.catch_warnings(action="error"):
            first, second = (
                parser.parse(text, _Calendar(), default=default, dayfirst=is_day_first, tzinfos=_offset_only)
                for default in (datetime(2001, 1, 1), datetime(2002, 2, 2))
            )
    except (OverflowError, Warning) as error:
        raise ValueError(text) from error
    if first != second:
        raise ValueError(text)
    return first


class _Calendar(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """dateutil's own choice of century moves with today's date."""
        return year if century_specified or year > 99 else year + 2000


def _offset_only(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(f"{name} names more than one zone")
    return offset
