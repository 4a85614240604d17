"""Refuse rows that are incomplete or that contradict each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import combinations
from zoneinfo import ZoneInfo

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.kinds import PRICES, Kind
from jobmart_loaders.site_files.rows import Row

# Three times a spreadsheet's 0.3333333 is a whole.
_SHARE_TOLERANCE = Decimal("1e-6")


def without_repeats(kind: Kind, rows: Iterable[Row]) -> list[Row]:
    """Rows that say the same count once. Cores can add up, so there a remark such as a rack's name tells rows apart."""
    first: dict[tuple[object, ...], Row] = {}
    for row in rows:
        remarks = row.remarks if "cores" in kind.columns else ()
        first.setdefault(tuple(_folded(value) for value in (*row.values.values(), *remarks)), row)
    return list(first.values())


def check_rows(kind: Kind, rows: Sequence[Row], zone: ZoneInfo) -> None:
    for row in rows:
        _check_complete(kind, row, zone)
    if kind.name == "membership":
        for alike in _grouped(rows, "user", "cluster", "account"):
            _check_shares(alike)
        _check_logins(rows)
    elif kind.name != "outages":
        # Two equal capacities may be meant to add up, which two equal rates cannot be.
        prices = [name for name in kind.columns if name in PRICES]
        for alike in _grouped(rows, "cluster", "queue"):
            for one, other in combinations(alike, 2):
                if _overlap(one, other) and not (prices and all(one.values[at] == other.values[at] for at in prices)):
                    raise UnreadableError(
                        f"it and line {one.line_number} both give the {kind.name} of {_subject(one)} on "
                        f"{max(_first_day(one), _first_day(other))}. End the earlier row the day before.",
                        other.line_number,
                    )


def _check_complete(kind: Kind, row: Row, zone: ZoneInfo) -> None:
    values = row.values
    for name in sorted(kind.required):
        if values[name] is None and not (name == "user" and values["account"]):
            raise UnreadableError(f"its {name} is empty.", row.line_number)
    if kind.name == "outages":
        if _instant(values["end_time"], zone) <= _instant(values["start_time"], zone):
            raise UnreadableError("its end_time is not after its start_time.", row.line_number)
        if values["gpus"] and values["cores"] is None:
            raise UnreadableError(
                "it names GPUs, but with no number of cores everything is down. Write 0 cores, or leave gpus empty.",
                row.line_number,
            )
    elif _last_day(row) < _first_day(row):
        raise UnreadableError("its end_date is before its start_date.", row.line_number)


def _check_shares(rows: Sequence[Row]) -> None:
    """The total can change only where a row starts or has ended."""
    days_after = (_last_day(row) + timedelta(1) for row in rows if _last_day(row) < date.max)
    for day in sorted({*map(_first_day, rows), *days_after}):
        in_force = [row for row in rows if _first_day(row) <= day <= _last_day(row)]
        total = sum(Decimal(1) if row.values["share"] is None else row.values["share"] for row in in_force)
        if in_force and abs(total - 1) > _SHARE_TOLERANCE:
            lines = ", ".join(str(row.line_number) for row in in_force)
            raise UnreadableError(
                f"the shares of {_subject(rows[0])} total {float(total):.7g}, not 1"
                f"{'' if day == date.min else f', on {day}'} (line{'s' * (len(in_force) > 1)} {lines}).",
                in_force[-1].line_number,
            )


def _check_logins(rows: Sequence[Row]) -> None:
    for name, scope in (("person", ("user", "cluster")), ("group", ("user", "cluster", "account"))):
        for alike in _grouped((row for row in rows if row.values[name]), *scope):
            for one, other in combinations(alike, 2):
                if _overlap(one, other) and _folded(one.values[name]) != _folded(other.values[name]):
                    raise UnreadableError(
                        f"it gives {_subject(other)} the {name} {other.values[name]!r}, "
                        f"but line {one.line_number} gives {one.values[name]!r}.",
                        other.line_number,
                    )


def _grouped(rows: Iterable[Row], *names: str) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(_folded(row.values[name]) for name in names)].append(row)
    return groups.values()


def _subject(row: Row) -> str:
    named = [name for name in ("user", "account", "cluster", "queue") if row.values.get(name)]
    return ", ".join(f"{name} {row.values[name]!r}" for name in named)


def _folded(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _first_day(row: Row) -> date:
    return row.values["start_date"] or date.min


def _last_day(row: Row) -> date:
    return row.values["end_date"] or date.max


def _overlap(one: Row, other: Row) -> bool:
    return max(_first_day(one), _first_day(other)) <= min(_last_day(one), _last_day(other))


def _instant(moment: datetime, zone: ZoneInfo) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
