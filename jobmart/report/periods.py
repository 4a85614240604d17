"""Periods by name, with a mark on those that an answer does not cover whole."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from datetime import date, datetime

import polars as pl

from jobmart.helpers.selection import SITE, Selection
from jobmart.warehouse import Warehouse

MARK = "*"
MARK_MEANS = f"{MARK} Only a part of this period is in the logs, or in the days that were asked for."
_LENGTHS = {"hour": "1d", "day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}


def named_periods(warehouse: Warehouse, frame: pl.DataFrame, selection: Selection, clusters: object) -> pl.Series:
    """For each row. A row with a cluster is judged by that cluster's logs, and any other by those of all chosen."""
    kind = selection.period or "day"
    first = pl.col("period").dt.date()
    last = first.dt.offset_by(_LENGTHS[kind.removeprefix("fiscal_")]).dt.offset_by("-1d")
    keys = [name for name in (SITE, "cluster") if name in selection.by]
    rows = frame.select("period", first.alias("first"), last.alias("last"), *keys)
    logs, fiscal = _logs(warehouse, selection, keys, clusters), _fiscal_names(warehouse, kind)
    names: dict[tuple[object, ...], str | None] = {}
    for row in rows.drop_nulls("period").unique().iter_rows():
        period, first_day, last_day, *_ = row
        is_asked = (selection.start or first_day) <= first_day and last_day <= (selection.end or last_day)
        is_whole = is_asked and row[3:] in logs and logs[row[3:]].covers(first_day, last_day)
        names[row] = (fiscal.get(period) or _name(kind, period)) + MARK * (not is_whole)
    return pl.Series("period", [names.get(row) for row in rows.iter_rows()], pl.String)


class _LoggedDays:
    def __init__(self, days: pl.DataFrame) -> None:
        self._ends = days.filter(pl.col("runs_ended") > 0)["period"].sort()
        self._missing = days.filter(status="missing")["period"].sort().to_list()

    def covers(self, first: date, last: date) -> bool:
        is_within = not self._ends.is_empty() and self._ends[0] <= first and last <= self._ends[-1]
        return is_within and bisect_left(self._missing, first) == bisect_right(self._missing, last)


def _logs(
    warehouse: Warehouse, selection: Selection, keys: list[str], clusters: object
) -> dict[tuple[object, ...], _LoggedDays]:
    chosen = selection.only(SITE, "cluster")
    conditions = [f"{name}={each or ''}" for name, values in chosen.where.items() for each in values]
    conditions += [f"{each.name}{each.sign}{each.value or ''}" for each in chosen.comparisons]
    by = [*keys, "cluster"]
    days = warehouse.coverage(by, cluster=clusters, where=conditions, all_days=True)  # type: ignore[arg-type]
    return {name: _LoggedDays(own) for name, own in (days.group_by(keys) if keys else [((), days)])}


def _fiscal_names(warehouse: Warehouse, kind: str) -> Mapping[date, str]:
    if not kind.startswith("fiscal_"):
        return {}
    quarter = pl.format(" Q{}", "fiscal_quarter") if kind == "fiscal_quarter" else pl.lit("")
    names = warehouse.table("dim_date").select(f"{kind}_start", name=pl.format("FY{}{}", "fiscal_year", quarter))
    return dict(names.unique().collect().rows())


def _name(kind: str, period: date | datetime) -> str:
    if kind == "quarter":
        return f"{period.year} Q{(period.month + 2) // 3}"
    # The zone tells apart the two hours that the clock repeats.
    return period.strftime({"hour": "%Y-%m-%d %H:%M %Z", "month": "%Y-%m", "year": "%Y"}.get(kind, "%Y-%m-%d"))
