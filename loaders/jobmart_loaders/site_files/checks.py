"""Refuse rows that are incomplete or that contradict each other. A kind's declaration picks from these checks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import combinations
from typing import Any
from zoneinfo import ZoneInfo

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.declaration import Check, Kind, Row

# Three times a spreadsheet's 0.3333333 is a whole.
SHARE_TOLERANCE = Decimal("1e-6")


def without_repeats(kind: Kind, rows: Iterable[Row]) -> list[Row]:
    """Rows that say the same count once."""
    first: dict[tuple[object, ...], Row] = {}
    for row in rows:
        remarks = row.remarks if kind.adds_up else ()
        first.setdefault(tuple(_folded(value) for value in (*row.values.values(), *remarks)), row)
    return list(first.values())


def check_rows(kind: Kind, rows: Sequence[Row], zone: ZoneInfo) -> None:
    for row in rows:
        _check_complete(kind, row, zone)
    for check in kind.checks:
        check(rows)


def no_overlap(what: str, *, per: Sequence[str], unless_equal: Sequence[str] = ()) -> Check:
    """Rows that agree in the columns `per` share no day, unless they also agree in `unless_equal`."""

    def check(rows: Sequence[Row]) -> None:
        for one, other in _overlapping(rows, per):
            if not unless_equal or any(_folded(one.values[x]) != _folded(other.values[x]) for x in unless_equal):
                day = max(_first_day(one), _first_day(other))
                when = "" if day == date.min else f" on {day}. End the earlier row the day before"
                raise UnreadableError(
                    f"it and line {one.line_number} both give the {what} of {_subject(one, per)}{when}.",
                    other.line_number,
                )

    return check


def one_value(name: str, *, per: Sequence[str]) -> Check:
    """Rows that agree in the columns `per` and share a day do not give two values for this column."""

    def check(rows: Sequence[Row]) -> None:
        for one, other in _overlapping([row for row in rows if row.values[name]], per):
            if _folded(one.values[name]) != _folded(other.values[name]):
                raise UnreadableError(
                    f"it gives {_subject(other, per)} the {name} {other.values[name]!r}, "
                    f"but line {one.line_number} gives {one.values[name]!r}.",
                    other.line_number,
                )

    return check


def whole_shares(*, per: Sequence[str]) -> Check:
    """The column `share` totals 1 on each day, over the rows that agree in the columns `per`. An empty share is 1."""

    def check(rows: Sequence[Row]) -> None:
        for alike in _grouped(rows, per):
            _check_shares(alike, _subject(alike[0], per))

    return check


def among(is_meant: Callable[[Row], bool], check: Check) -> Check:
    return lambda rows: check([row for row in rows if is_meant(row)])


def each_row(fault_of: Callable[[Mapping[str, Any]], str | None]) -> Check:
    """From a function that gives what is wrong with a row's values, if anything."""

    def check(rows: Sequence[Row]) -> None:
        for row in rows:
            if fault := fault_of(row.values):
                raise UnreadableError(fault, row.line_number)

    return check


def crossing_rows(rows: Sequence[Row], by_rank: Sequence[str]) -> Iterator[str]:
    """A remark on the first two rows that can fit one run while neither is narrower. The first of `by_rank` decides."""
    for one, other in _overlapping(rows, ["cluster"]):
        named = [[row.values[name] is not None for name in by_rank] for row in (one, other)]
        pairs = [(_folded(one.values[name]), _folded(other.values[name])) for name in by_rank]
        is_either_alone = all(any(x and not y for x, y in zip(*each, strict=True)) for each in (named, named[::-1]))
        if is_either_alone and all(None in pair or pair[0] == pair[1] for pair in pairs):
            winner = one if named[0] > named[1] else other
            yield (
                f"lines {one.line_number} and {other.line_number} can both fit a run. Line {winner.line_number} then "
                f"counts alone, because the order of rank is {', '.join(by_rank)}."
            )
            return


def _check_complete(kind: Kind, row: Row, zone: ZoneInfo) -> None:
    values = row.values
    for name in sorted(kind.required - kind.may_be_empty):
        if all(values[each] is None for each in (name, *kind.stand_ins.get(name, ()))):
            others = f", and it has no {' or '.join(kind.stand_ins[name])}" if name in kind.stand_ins else ""
            raise UnreadableError(f"its {name} is empty{others}.", row.line_number)
    start, end = values.get("start_time"), values.get("end_time")
    if start and end and _instant(end, zone) <= _instant(start, zone):
        raise UnreadableError("its end_time is not after its start_time.", row.line_number)
    if _last_day(row) < _first_day(row):
        raise UnreadableError("its end_date is before its start_date.", row.line_number)


def _check_shares(rows: Sequence[Row], subject: str) -> None:
    """The total can change only where a row starts or has ended."""
    days_after = (_last_day(row) + timedelta(1) for row in rows if _last_day(row) < date.max)
    for day in sorted({*map(_first_day, rows), *days_after}):
        in_force = [row for row in rows if _first_day(row) <= day <= _last_day(row)]
        total = sum(Decimal(1) if row.values["share"] is None else row.values["share"] for row in in_force)
        if in_force and abs(total - 1) > SHARE_TOLERANCE:
            lines = ", ".join(str(row.line_number) for row in in_force)
            raise UnreadableError(
                f"the shares of {subject} total {float(total):.7g}, not 1"
                f"{'' if day == date.min else f', on {day}'} (line{'s' * (len(in_force) > 1)} {lines}).",
                in_force[-1].line_number,
            )


def _grouped(rows: Iterable[Row], names: Sequence[str]) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(_folded(row.values[name]) for name in names)].append(row)
    return groups.values()


def _overlapping(rows: Iterable[Row], names: Sequence[str]) -> Iterable[tuple[Row, Row]]:
    for alike in _grouped(rows, names):
        for one, other in combinations(alike, 2):
            if max(_first_day(one), _first_day(other)) <= min(_last_day(one), _last_day(other)):
                yield one, other


def _subject(row: Row, names: Sequence[str]) -> str:
    return ", ".join(f"{name} {row.values[name]!r}" for name in names if row.values[name])


def _folded(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _first_day(row: Row) -> date:
    return row.values.get("start_date") or date.min


def _last_day(row: Row) -> date:
    return row.values.get("end_date") or date.max


def _instant(moment: datetime, zone: ZoneInfo) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
