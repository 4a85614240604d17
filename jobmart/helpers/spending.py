"""Spend what one holder uses out of its grants, day by day, and run that forward."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import ceil

BURN_DAYS = 30
# Far below a second of one core, and above what adding up floats can leave.
_NOTHING = 1e-6


@dataclass
class Grant:
    line_number: int
    amount: float
    start_date: date
    end_date: date
    cluster: str | None
    """In lower case. None for all."""
    drawn: dict[date, float] = field(default_factory=dict)
    left: float = field(init=False)
    exhausted_on: date | None = None
    is_incomplete: bool = False

    def __post_init__(self) -> None:
        self.left = self.amount

    def covers(self, day: date, cluster: str | None) -> bool:
        return self.start_date <= day <= self.end_date and (cluster is None or self.cluster in (None, cluster))

    def draw(self, day: date, quantity: float) -> None:
        self.left -= quantity
        self.drawn[day] = self.drawn.get(day, 0) + quantity
        self.exhausted_on = None if self.left > _NOTHING else self.exhausted_on or day

    def burn_per_day(self, as_of: date) -> float:
        last = min(as_of, self.end_date)
        first = _window_start(self.start_date, last)
        return sum(each for day, each in self.drawn.items() if first <= day <= last) / ((last - first).days + 1)


@dataclass(frozen=True)
class Use:
    day: date
    cluster: str | None
    """In lower case. None for a sum of money that names none."""
    quantity: float
    is_incomplete: bool = False


def in_order_of_spending(grants: Iterable[Grant]) -> list[Grant]:
    """Of two that end together, one for a single cluster goes first, since it is of no use elsewhere."""
    return sorted(grants, key=lambda each: (each.end_date, each.cluster is None, each.start_date, each.line_number))


def spend(grants: Sequence[Grant], use: Use) -> None:
    """What none has room for overdraws the last. A credit goes back first to the grant that was drawn on last."""
    open_grants = [each for each in grants if each.covers(use.day, use.cluster)]
    if use.cluster is None:
        open_grants = [each for each in open_grants if each.cluster is None] or open_grants
    rest = use.quantity
    for place, grant in enumerate(open_grants if rest >= 0 else open_grants[::-1], 1):
        grant.is_incomplete |= use.is_incomplete
        part = min(rest, max(grant.left, 0)) if rest >= 0 else max(rest, min(grant.left - grant.amount, 0))
        part = rest if place == len(open_grants) else part
        if part:
            grant.draw(use.day, part)
        rest -= part


def forecast(grants: Sequence[Grant], uses: Iterable[Use], as_of: date) -> list[Grant]:
    """Copies of the grants that are open on `as_of`, as they end if the holder goes on as of late.

    When one runs out or ends, its use passes to the next, as it will.
    """
    current = [each for each in grants if each.start_date <= as_of <= each.end_date]
    if not current:
        return []
    burns = _burns(current, uses, as_of)
    copies = [Grant(x.line_number, x.amount, x.start_date, x.end_date, x.cluster) for x in current]
    for copy, grant in zip(copies, current, strict=True):
        copy.left, copy.exhausted_on = grant.left, grant.exhausted_on
    day = as_of
    while burns and day < copies[-1].end_date:
        days = _days_with_no_turn(copies, burns, day + timedelta(1))
        day += timedelta(days)
        for cluster, burn in burns.items():
            spend(copies, Use(day, cluster, burn * days))
    return copies


def _burns(grants: Sequence[Grant], uses: Iterable[Use], as_of: date) -> dict[str | None, float]:
    """What the holder has lately used in a day, on each cluster."""
    burns = defaultdict[str | None, float](float)
    for use in uses:
        if starts := [each.start_date for each in grants if each.covers(as_of, use.cluster)]:
            first = _window_start(min(starts), as_of)
            burns[use.cluster] += use.quantity / ((as_of - first).days + 1) if first <= use.day <= as_of else 0
    return burns if sum(burns.values()) > 0 else {}


def _days_with_no_turn(grants: Sequence[Grant], burns: Mapping[str | None, float], first: date) -> int:
    """How many days from `first` can be spent in one step, because no grant ends or runs out before their last."""
    fastest = sum(burn for burn in burns.values() if burn > 0)
    still_open = [each for each in grants if each.end_date >= first]
    drawn_on = [
        next((each for each in still_open if each.covers(first, cluster) and each.left > _NOTHING), None)
        for cluster in burns
    ]
    lasting = [ceil((each.left - _NOTHING) / fastest) - 1 for each in drawn_on if each]
    return max(1, min([(still_open[0].end_date - first).days + 1, *lasting]))


def _window_start(start_date: date, last: date) -> date:
    return last - timedelta(min(BURN_DAYS - 1, (last - start_date).days))
