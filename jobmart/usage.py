"""Usage totals from the daily mart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from jobmart_loaders import JobmartError

GROUPINGS = {
    "user": "user_name",
    "group": "group_name",
    "queue": "queue_name",
    "account": "account",
    "cluster": "cluster",
}
PERIODS = ("day", "week", "month", "quarter", "year")

Names = str | Sequence[str] | None
Day = date | str | None


class ArgumentError(JobmartError, ValueError):
    """An argument that a helper cannot take."""


@dataclass(frozen=True)
class Query:
    sql: str
    parameters: dict[str, object]


def usage_query(by: Names, period: str | None, start: Day, end: Day, cluster: Names) -> Query:
    """Only names from the lists above reach the SQL text. Everything else is a bound value."""
    groups = {name: GROUPINGS[_one_of(name, tuple(GROUPINGS), "by")] for name in _split(by)}
    if period is not None:
        groups["period"] = f"cast(date_trunc('{_one_of(period, PERIODS, 'period')}', date) as date)"
    first, last = _day(start, "start"), _day(end, "end")
    if first and last and first > last:
        raise ArgumentError(f"start ({first}) is after end ({last}).")
    clusters = [cluster] if isinstance(cluster, str) else None if cluster is None else list(cluster)
    filters = {
        "start": ("date >= $start", first),
        "end": ("date <= $end", last),
        "clusters": ("list_contains(cast($clusters as varchar[]), cluster)", clusters),
    }
    used = {name: each for name, each in filters.items() if each[1] is not None}
    sql = f"""
        select {"".join(f'{column} as "{name}", ' for name, column in groups.items())}
            cast(sum(jobs_ended) as bigint) as jobs,
            fsum(core_seconds) / 3600 as core_hours,
            fsum(gpu_seconds) / 3600 as gpu_hours,
            fsum(cpu_seconds) / 3600 as cpu_hours
        from marts.fct_usage_daily
        where {" and ".join(condition for condition, _ in used.values()) or "true"}
        group by all
        having sum(jobs_ended + jobs_started) > 0 or count(core_seconds) > 0
        order by core_hours desc nulls last{"".join(f', "{name}"' for name in groups)}"""
    return Query(sql, {name: value for name, (_, value) in used.items()})


def _split(names: Names) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names or []
    return [name.strip() for name in listed if name.strip()]


def _one_of(name: str, choices: Sequence[str], argument: str) -> str:
    if name not in choices:
        raise ArgumentError(f"{argument} cannot be {name!r}. Choose from {', '.join(choices)}.")
    return name


def _day(value: Day, argument: str) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise ArgumentError(f"{argument} must be a date such as 2024-03-31, not {value!r}.") from None
