"""Turn a site file's cells into values."""

import json
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.declaration import Row
from jobmart_loaders.site_files.numbers import NumberReader, currency_of
from jobmart_loaders.site_files.sheet import Header
from jobmart_loaders.text.dates import TypedDates, WrittenDate

EMPTY = ("", "*", "-", "null", "n/a")
_PLACES = {"amount": Decimal("1e-9"), "price": Decimal("1e-9"), "share": Decimal("1e-18")}
_LARGEST = 10**9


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
    _check_one_currency(number_cells)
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
        number = numbers.read(text, is_whole=column_type == "count")
        if column_type == "share" and number > 1:
            raise ValueError("is over 1. Write 0.3 or 30%")
        if number >= _LARGEST:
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


def _check_one_currency(cells: Sequence[tuple[int, str, str]]) -> None:
    named = [(line_number, currency) for line_number, _, text in cells if (currency := currency_of(text))]
    for line_number, currency in named:
        if currency != named[0][1]:
            raise UnreadableError(f"it is in {currency}, but line {named[0][0]} is in {named[0][1]}.", line_number)
