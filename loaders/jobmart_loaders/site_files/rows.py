"""Turn a site file's cells into values."""

import json
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.declaration import Row
from jobmart_loaders.site_files.numbers import NumberReader, currency_of, may_be_same_currency
from jobmart_loaders.site_files.sheet import Header
from jobmart_loaders.text.dates import TypedDates, WrittenDate

EMPTY = ("", "*", "-", "null", "n/a")
_PLACES = {"amount": Decimal("1e-9"), "price": Decimal("1e-9"), "share": Decimal("1e-18"), "total": Decimal("1e-6")}
_LARGEST, _LARGEST_TOTAL = 10**9, 10**14


def typed_rows(
    header: Header, lines: Sequence[tuple[int, list[str]]], zone: ZoneInfo, date_order: str | None
) -> list[Row]:
    kind, columns = header.kind, header.columns
    cells = [
        (line_number, name, text)
        for line_number, texts in lines
        for name, text in zip(columns, texts, strict=False)
        if name and text.lower() not in (*EMPTY, kind.words_for_empty.get(name))
    ]
    number_cells = [cell for cell in cells if kind.columns[cell[1]] in ("count", *_PLACES)]
    numbers = NumberReader((text for _, _, text in number_cells), header.separator)
    dates = TypedDates((text for _, name, text in cells if kind.columns[name] in ("date", "time")), date_order)

    def value(name: str, text: str) -> object:
        match column_type := kind.columns[name]:
            case "text":
                return text
            case "date":
                moment = dates.read(WrittenDate(text))
                if moment.time() != time() and not (name == "end_date" and moment.time() >= time(23, 59)):
                    raise ValueError("has a time of day, but this file goes by whole days")
                return moment.date()
            case "time":
                written = WrittenDate(text)
                is_whole_last_day = name == "end_time" and not written.has_clock_time
                return _unmistakable(dates.read(written), timedelta(days=is_whole_last_day), zone)
        if text.endswith("%") and column_type != "share":
            raise ValueError("is a percentage")
        is_total = column_type == "total"
        number = numbers.read_total(text) if is_total else numbers.read(text, is_whole=column_type == "count")
        if column_type == "share" and number > 1:
            raise ValueError("is over 1. Write 0.3 or 30%")
        if abs(number) >= (_LARGEST_TOTAL if is_total else _LARGEST):
            raise ValueError("is too large")
        return int(number) if column_type == "count" else number.quantize(_PLACES[column_type])

    rows = {
        line_number: Row(
            line_number,
            json.dumps(dict(zip(header.headings, texts, strict=False))),
            dict.fromkeys(kind.columns),
            tuple(text for name, text in zip(columns, texts, strict=False) if text and not name),
        )
        for line_number, texts in lines
    }
    for line_number, name, text in cells:
        try:
            rows[line_number].values[name] = value(name, text)
        except ValueError as error:
            raise UnreadableError(f"{name} {text[:60]!r} {error}.", line_number) from error
    return list(rows.values())


def _unmistakable(moment: datetime, shift: timedelta, zone: ZoneInfo) -> datetime:
    if moment.year > 2100:
        raise ValueError("is past the year 2100")
    moment += shift
    if not moment.tzinfo and zone.utcoffset(moment) > zone.utcoffset(moment.replace(fold=1)):  # type: ignore[operator]
        raise ValueError(f"comes twice in {zone.key}, as the clock goes back. Add its offset, such as +01:00")
    return moment


def check_currency(header: Header, lines: Sequence[tuple[int, list[str]]], in_force: str) -> None:
    """Nothing is converted, so all money must be in one currency: that of the setting, if there is one."""
    types = [name and header.kind.columns[name] for name in header.columns]
    if {"price", "total"}.isdisjoint(types):
        return
    lines_by_currency: dict[str, int] = {}
    for line_number, texts in lines:
        for heading, column_type, text in zip(header.headings, types, texts, strict=True):
            is_money = column_type in ("price", "total") or heading.lower() == "currency"
            if not is_money or not (currency := currency_of(text)) or currency in lines_by_currency:
                continue
            for other, line in lines_by_currency.items():
                if not may_be_same_currency(currency, other):
                    raise UnreadableError(f"it is in {currency}, but line {line} is in {other}.", line_number)
            if not may_be_same_currency(currency, in_force):
                raise UnreadableError(f"it is in {currency}, but the setting currency is {in_force}.", line_number)
            lines_by_currency[currency] = line_number
