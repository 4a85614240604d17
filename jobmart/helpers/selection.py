"""The options that all helpers share, and the SQL for the rows that they select.

Only names from this module's lists reach the SQL text. Everything else is a bound value.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.errors import ArgumentError, one_of
from jobmart.store.lookups import has_site_file, require_site_file, stored_cluster

if TYPE_CHECKING:
    import polars as pl

Names = str | Sequence[str] | None
Day = date | str | None
Where = Mapping[str, object] | None

PERIODS = ("day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year")
DAILY_GROUPINGS = {
    "user": "facts.user_name",
    "person": "members.person",
    "group": "coalesce(facts.group_name, members.group_name)",
    "account": "facts.account",
    "department": "members.department",
    "queue": "facts.queue_name",
    "cluster": "facts.cluster",
}
RUN_GROUPINGS = DAILY_GROUPINGS | {
    "host": "coalesce(hosts.host_name, facts.failed_start_host)",
    **{
        name: f"facts.{name}"
        for name in (
            *("scheduler", "project", "outcome", "gpu_type", "nodes"),
            *("size_bucket", "gpu_bucket", "wall_time_bucket", "wait_bucket"),
        )
    },
}


def split_names(names: Names) -> list[str]:
    listed = [names] if isinstance(names, str) else names or []
    return list(dict.fromkeys(name.strip() for each in listed for name in str(each).split(",") if name.strip()))


@dataclass(frozen=True)
class Selection:
    by: Sequence[str]
    period: str | None
    start: date | None
    end: date | None
    where: Mapping[str, Sequence[object]]

    @classmethod
    def of(
        cls,
        connection: DuckDBPyConnection,
        by: Names,
        period: str | None,
        start: Day,
        end: Day,
        cluster: Names,
        where: Where,
    ) -> Selection:
        first, last = _day(start, "start"), _day(end, "end")
        if first and last and first > last:
            raise ArgumentError(f"start ({first}) is after end ({last}).")
        filters = {name: _values(value) for name, value in (where or {}).items()}

        def stored(names: object) -> list[object]:
            return [None if name is None else stored_cluster(connection, str(name)) for name in _values(names)]

        if "cluster" in filters:
            filters["cluster"] = stored(filters["cluster"])
        if cluster is not None:
            filters["cluster"] = [name for name in stored(cluster) if name in filters.get("cluster", [name])]
        names = split_names(by)
        if "host" in names and "cluster" not in names:  # Two clusters can each have a node001.
            names.append("cluster")
        return cls(names, None if period == "all" else period, first, last, filters)

    @property
    def names(self) -> set[str]:
        """What is grouped or filtered by."""
        return {*self.by, *self.where}

    @property
    def keys(self) -> list[str]:
        """The columns of `rows` that make a row of the answer."""
        return [f"key_{name}" for name in (*self.by, *["period"] * bool(self.period))]

    @property
    def is_split(self) -> bool:
        """Whether a run can be in several rows, each with part of its `weight`."""
        return bool(self.names & {"department", "host"})

    @property
    def joins_parts(self) -> bool:
        """Whether several parts of one run can have the same keys."""
        return any(len(self.where.get(name, ())) > 1 for name in {"department", "host"}.difference(self.by))

    def check(self, groupings: Collection[str], periods: Collection[str] = PERIODS) -> None:
        for argument, names in (("by", self.by), ("where", self.where)):
            for name in names:
                one_of(name, groupings, argument)
        if self.period:
            one_of(self.period, [*periods, "all"], "period")

    def rows(self, source: str, groupings: Mapping[str, str], day: str = "facts.date", more: str = "") -> str:
        """The chosen rows of a mart that has the groupings as its own columns, with their keys."""
        return self._rows(source, groupings, day, more, [])

    def usage_rows(self, connection: DuckDBPyConnection, source: str, day: str, *, with_people: bool = False) -> str:
        """As `rows`, for a mart of usage or runs. `weight` is the part of a run that goes to the row's keys."""
        joins, weights, more = [], ["1"], ""
        groupings = dict(RUN_GROUPINGS)
        if "department" in self.names:
            require_site_file(connection, "membership")
            weights.append("members.share")
            more += ", members.department"
        if (with_people or self.names & {"department", "person", "group"}) and has_site_file(connection, "membership"):
            joins.append(
                f"""inner join marts.dim_membership as members
                on facts.cluster = members.cluster and facts.user_name is not distinct from members.user_name
                    and facts.account is not distinct from members.account
                    and coalesce({day} between valid_from and valid_to, {day} is null and valid_from is null)
                    and {"true" if "department" in self.names else "members.is_main"}"""
            )
        else:
            groupings |= {"person": "facts.user_name", "group": "facts.group_name"}
        if with_people:
            more += f", {groupings['person']} as person, {groupings['group']} as any_group_name"
        node_weights = list(weights)
        if "host" in self.names:
            joins.append("left join marts.fct_job_host as hosts on facts.run_key = hosts.run_key")
            weights.append("coalesce(hosts.share, 1)")
            node_weights.append("1 / coalesce(hosts.host_count, 1)")
            more += ", hosts.host_key"
        more += f", {' * '.join(weights)} as weight, {' * '.join(node_weights)} as node_weight"
        more += f", {'members.share' if 'department' in self.names else '1'} as department_share"
        return self._rows(source, groupings, day, more, joins)

    def whole_runs(self, rows: str) -> str:
        """`usage_rows` of a mart of runs, with a run once for each set of keys, as percentiles need."""
        if not self.joins_parts:
            return rows
        return f"""select * replace (sum(weight) over parts as weight) from ({rows})
            window parts as (partition by {", ".join([*self.keys, "run_key"])}) qualify row_number() over parts = 1"""

    def between(self, day: str) -> str:
        bounds = [f"{day} >= $start"] * bool(self.start) + [f"{day} <= $end"] * bool(self.end)
        return " and ".join(bounds) or "true"

    def answer(self, connection: DuckDBPyConnection, query: str, **parameters: object) -> pl.DataFrame:
        """Run a query on these rows, and give the keys their plain names."""
        values = {f"where_{name}_{at}": value for name, each in self.where.items() for at, value in enumerate(each)}
        parameters |= {"start": self.start, "end": self.end, **values}
        used = {name: value for name, value in parameters.items() if value is not None and f"${name}" in query}
        try:
            frame: pl.DataFrame = connection.sql(query, params=used).pl()
        except duckdb.ConversionException as error:
            raise ArgumentError(f"where has a value of the wrong kind: {str(error).splitlines()[0]}") from error
        if instants := [name for name, kind in frame.schema.items() if kind.to_python() is datetime]:
            for (zone,) in connection.execute("select timezone from marts.dim_date limit 1").fetchall():
                frame = frame.with_columns(frame[name].dt.convert_time_zone(zone) for name in instants)
        return frame.rename({key: key.removeprefix("key_") for key in self.keys}, strict=False)

    def summary(
        self, rows: str, measures: Mapping[str, str], order: str | None = None, having: str = "true", joins: str = ""
    ) -> str:
        """One row for each set of keys. With no `order`, the keys give it."""
        columns = [*self.keys, *(f'{sql} as "{name}"' for name, sql in measures.items())]
        sorting = [f'"{order}" desc nulls last'] * bool(order) + self.keys
        totals = f"""select {", ".join(columns)} from ({rows}) as chosen {joins}
            group by {", ".join(self.keys) or "()"} having count(*) > 0 and {having}"""
        return f"select * from ({totals}) order by {', '.join(sorting) or 'all'}"

    def count(self, condition: str = "true") -> str:
        """SQL for the runs that meet a condition. A run that is split counts in parts."""
        if self.is_split:
            return f"round(coalesce(fsum(weight) filter ({condition}), 0), 6)"
        return f"count(*) filter ({condition})"

    def _rows(self, source: str, groupings: Mapping[str, str], day: str, more: str, joins: list[str]) -> str:
        keys = [f", {groupings[name]} as key_{name}" for name in self.by]
        if self.period in ("day", "hour"):
            keys.append(f", {day if self.period == 'day' else 'facts.hour'} as key_period")
        elif self.period:
            keys.append(f", calendar.{self.period}_start as key_period")
            joins = [*joins, f"left join marts.dim_date as calendar on {day} = calendar.date"]
        conditions = [self.between(day)]
        for name, values in self.where.items():
            given = [f"$where_{name}_{at}" for at, value in enumerate(values) if value is not None]
            either = [f"{groupings[name]} in ({', '.join(given)})"] * bool(given)
            either += [f"{groupings[name]} is null"] * (None in values)
            conditions.append(f"({' or '.join(either) or 'false'})")
        return f"""select facts.*, {day} as day{"".join(keys)}{more}
            from {source} as facts {" ".join(joins)}
            where {" and ".join(conditions)}"""


def hours(seconds: str, condition: str = "true") -> str:
    """SQL for a total of `usage_rows`."""
    return f"fsum(chosen.{seconds} * weight) filter ({condition}) / 3600"


def ratio(part: str, whole: str) -> str:
    return f"({part}) / nullif({whole}, 0)"


def _values(value: object) -> list[object]:
    """As text, which DuckDB reads as the column's own type."""
    listed = value if isinstance(value, Collection) and not isinstance(value, str) else [value]
    return [None if each is None else str(each) for each in listed]


def _day(value: Day, argument: str) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise ArgumentError(f"{argument} must be a date such as 2024-03-31, not {value!r}.") from None
