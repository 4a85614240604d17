"""The query that gives a scan.

Only dates, and names from the catalogue and the code, reach the SQL here. Text that a user typed stays in polars.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from duckdb import CatalogException, DuckDBPyConnection

from jobmart.store.catalogue import Model, catalogue, is_payer, level_of, measure_column
from jobmart.store.lookups import has_members, require_payers, require_site_file
from jobmart.store.partials import GROUP_ID, all_partials, value_column
from jobmart.store.pricing import priced_by
from jobmart.store.project_folder import PROJECT
from jobmart.store.scan import NearJob, Scan
from jobmart.store.support import located
from jobmart_loaders.raw.shared_macros import macro_text
from jobmart_loaders.site_files.kinds.rates import PRICES

_MEMBERSHIP_JOIN = PROJECT / "macros/rules/membership.sql"
_DATES_OF_RUN = ("submit_date", "start_date", "end_date")
_ALL_OF_IT = "1::double as host_share, 1 as host_count"
_MEMBERSHIP_KEYS = "cluster, user_name, account, logged_group, is_by_group, valid_from, valid_to"
# Marts that format 1 built are read as they are, and no copy has `quantity`. These values stand for what they lack.
_LACKING_COLUMNS = {
    "dim_membership": {"logged_group": "null::varchar", "is_by_group": "false", "pi": "null::varchar"},
    **{mart: {"sole_host_name": "null::varchar"} for mart in ("fct_run_measure", "fct_run_daily")},
    **dict.fromkeys(
        ("fct_charge_daily", "fct_run_charge"),
        {"is_adjustment": "false", "quantity": f"coalesce({', '.join(f'{each}s' for each in PRICES)})"}
        | {f"{each}s": f"case when resource = '{each}' then quantity end" for each in PRICES}
        | dict.fromkeys(("reason", "currency", "pi"), "null::varchar"),
    ),
}


@dataclass
class _Additions:
    """Each added column is the first of its choices that is not NULL."""

    choices: dict[str, list[str]]
    joins: list[str] = field(default_factory=list)

    def take_groupings(self, bridge: Model, alias: str | None, names: Collection[str]) -> None:
        """With no alias the bridge is not joined, and each grouping has only its fallback."""
        for name, each in bridge.groupings.items():
            if name in names:
                choices = self.choices.setdefault(name, [])
                choices += [f"{alias}.{each.column}"] * bool(alias) + [f"usage.{each.otherwise}"] * bool(each.otherwise)


@dataclass(frozen=True)
class _Source:
    mart: str
    sql: str
    columns: Collection[str]


def query_of(connection: DuckDBPyConnection, scan: Scan | str) -> str:
    if isinstance(scan, str):
        return f"from {_up_to_date(connection, scan)}"
    if scan.site_file:
        require_site_file(connection, scan.site_file)
    model = catalogue().models[scan.model]
    groupings = catalogue().models["runs"].groupings if model.is_of_runs else model.groupings
    own = {name: groupings[name].column for name in scan.groupings if name in groupings}
    additions = _Additions({"day": ["usage.date"]} | {name: [f"usage.{column}"] for name, column in own.items()})
    needed = {*own.values(), *scan.run_columns, *scan.kept} - {"day"}
    if model.is_of_runs:
        _add_members(connection, additions, scan.groupings)
        needed |= {"cluster", "user_name", "account", "group_name"} if additions.joins else set()
    elif levels := _levels(connection, scan.groupings):
        additions.choices |= {name: [level] for name, level in levels.items()}
        additions.joins.append(_join_of_levels("usage"))
    _add_period(additions, scan.period)
    measures = {x: sql for x, sql in catalogue().run_measures.items() if x in scan.groupings and x not in groupings}
    source = _source(connection, scan, model, needed | ({"run_key"} if measures else set()))
    usage = _dated_rows(scan, model, source, needed, measures)
    if "host" in scan.groupings:
        usage = _with_hosts(connection, usage, source)
    added = [f'{_first_known(sqls)} as "{x}"' for x, sqls in additions.choices.items() if sqls != [f"usage.{x}"]]
    rows = f"select usage.*, {', '.join(added)} from ({usage}) as usage {' '.join(additions.joins)}"
    if scan.totals:
        rows = _summed(rows, scan, measures, is_of_totals=source.mart == model.meta.get("totals_in"))
    more = [f'{expr} as "{value_column(expr)}"' for expr in dict.fromkeys(each.expr for each in scan.ranked)]
    more += [f'hash({_listed(scan.keys)}) as "{GROUP_ID}"'] * bool(scan.keys)
    return f"select *, {', '.join(more)} from ({rows})" if more else rows


def narrowing_of(scan: NearJob) -> str:
    """A statement that spares the views the work on other jobs. See the macro `is_among_asked_jobs`."""
    return f"""set variable jobmart_jobs = (
        select [least({scan.number}, min(job_number)), greatest({scan.number}, max(job_number))]
        from marts.fct_job_run where raw_job_number = {scan.number}
    )"""


def _source(connection: DuckDBPyConnection, scan: Scan, model: Model, needed: Collection[str]) -> _Source:
    def opened(mart: str) -> _Source:
        sql = _up_to_date(connection, mart) if scan.rates is None else priced_by(connection, scan.rates)
        return _Source(mart, sql, connection.sql(f"from {sql}").columns)

    *smaller, last = scan.marts or [model.mart]
    for mart in smaller:
        with suppress(CatalogException):  # An earlier release built the marts.
            source = opened(mart)
            has_hosts = "host" not in scan.groupings or {"host_name", "host_key"} & set(source.columns)
            if has_hosts and set(needed) <= set(source.columns):
                return source
    return opened(last)


def _dated_rows(scan: Scan, model: Model, source: _Source, needed: Collection[str], measures: Mapping[str, str]) -> str:
    """The mart's rows of the chosen days, with a `date`, the needed columns and the measures."""
    is_of_totals = source.mart == model.meta.get("totals_in")
    day = "date" if is_of_totals else _first_known(scan.day) if scan.day else model.day
    absent = sorted({*needed, *scan.day}.difference(source.columns))
    rows = source.sql
    if absent:  # This is why a new grouping needs no column in any mart but fct_job_run.
        runs = f"select run_key, {', '.join(absent)} from marts.{catalogue().models['runs'].mart}"
        rows = f"{rows} inner join ({runs}) using (run_key)"
    conditions = [*_presence(scan)] if scan.by_presence else [*_between(scan, str(day), source.columns)]
    conditions += [f"({scan.condition})"] * bool(scan.condition and not is_of_totals)
    others = "* exclude (date)" if day != "date" and "date" in source.columns else "*"
    rows = (
        f"select {others}{f', {day} as date' * (day != 'date')} from {rows} where {' and '.join(conditions) or 'true'}"
    )
    if not measures:
        return rows
    measured = catalogue().models["efficiency"].mart
    listed = ", ".join(f'{sql} as "{measure_column(name)}"' for name, sql in measures.items())
    if source.mart == measured:
        return f"select *, {listed} from ({rows})"
    return f"select * from ({rows}) inner join (select run_key, {listed} from marts.{measured}) using (run_key)"


def _between(scan: Scan, day: str, columns: Collection[str]) -> Iterator[str]:
    for sign, bound in ((">=", scan.start), ("<=", scan.end)):
        if bound:
            yield f"{day} {sign} date '{bound.isoformat()}'"
            if set(_DATES_OF_RUN) <= set(columns):  # This spares a view from splitting the runs of other days.
                yield "(" + " or ".join(f"{name} {sign} date '{bound.isoformat()}'" for name in _DATES_OF_RUN) + ")"


def _presence(scan: Scan) -> Iterator[str]:
    came = "least(queued_at, started_at)"
    yield f"end_date >= date '{scan.start.isoformat()}'" if scan.start else "ended_at is not null"
    yield f"{came} is not null"
    if scan.end:
        last = f"date '{scan.end.isoformat()}'"
        came_on = f"cast(timezone((select timezone from marts.dim_date limit 1), {came}) as date)"
        yield f"least(submit_date, start_date, end_date) <= {last} and (start_date <= {last} or {came_on} <= {last})"


def _add_members(connection: DuckDBPyConnection, additions: _Additions, names: Collection[str]) -> None:
    members = catalogue().models["memberships"]
    columns = [each.column for name, each in members.groupings.items() if name in names]
    is_shared = any(map(is_payer, names))
    if not is_shared and not (columns and has_members(connection)):
        return additions.take_groupings(members, None, names)
    rows = f"from {_up_to_date(connection, members.mart)} as members"
    if is_shared:
        require_payers(connection)
        levels = _levels(connection, names)
        chosen = [*(f"members.{x}" for x in columns), *(f"{level} as {name}" for name, level in levels.items())]
        # Payers that these groupings do not tell apart are one, so that a run is in no group twice.
        rows = f"select {_MEMBERSHIP_KEYS}, {', '.join(chosen)}, sum(share) as share {rows}"
        rows += f" {_join_of_levels('members') * bool(levels)} group by all"
        additions.choices |= {"payer_share": ["members.share"]} | {name: [f"members.{name}"] for name in levels}
    else:
        rows += " where is_main"
    additions.joins.append(f"inner join ({rows}) as members on {macro_text(_MEMBERSHIP_JOIN)}")
    return additions.take_groupings(members, "members", names)


def _levels(connection: DuckDBPyConnection, names: Collection[str]) -> dict[str, str]:
    """The column for each level among the names. Below the deepest, every branch repeats its last unit."""
    wanted = {name: level for name in sorted(names) if (level := level_of(name))}
    if not wanted:
        return {}
    columns = connection.sql(f"from marts.{catalogue().models['departments'].mart}").columns
    return {name: f"places.{name if name in columns else 'department'}" for name in wanted}


def _join_of_levels(alias: str) -> str:
    """The unknown department is NULL at every level."""
    places = catalogue().models["departments"].mart
    return f"left join marts.{places} as places on nullif({alias}.department_key, -1) = places.department_key"


def _up_to_date(connection: DuckDBPyConnection, mart: str) -> str:
    table = located(connection, mart)
    present = connection.sql(f"from {table}").columns if mart in _LACKING_COLUMNS else []
    added = [f"{value} as {name}" for name, value in _LACKING_COLUMNS.get(mart, {}).items() if name not in present]
    return f"(select *, {', '.join(added)} from {table})" if added else table


def _with_hosts(connection: DuckDBPyConnection, rows: str, source: _Source) -> str:
    if {"host_name", "host_key"} & set(source.columns):  # Its rows are already those of single hosts.
        named = "" if "host_name" in source.columns else "inner join marts.dim_host using (host_key)"
        return f"select usage.*, host_name as host, {_ALL_OF_IT} from ({rows}) as usage {named}"
    hosts = catalogue().models["hosts"]
    host = hosts.groupings["host"]
    joined = f"""select usage.*, coalesce(hosts.{host.column}, usage.{host.otherwise}) as host,
            coalesce(hosts.share, 1) as host_share, coalesce(hosts.host_count, 1) as host_count
        from ({rows}) as usage left join marts.{hosts.mart} as hosts on usage.run_key = hosts.run_key"""
    if "sole_host_name" not in set(source.columns) & set(connection.sql("from marts.fct_job_run").columns):
        return joined
    # Most runs have one host, and need no join.
    return f"""select *, sole_host_name as host, {_ALL_OF_IT}
        from ({rows}) where sole_host_name is not null
        union all {joined} and hosts.host_count > 1 where usage.sole_host_name is null"""


def _add_period(additions: _Additions, period: str | None) -> None:
    if period in ("hour", "day"):
        additions.choices["period"] = ["usage.hour" if period == "hour" else "usage.date"]
    elif period:
        additions.choices["period"] = [f"calendar.{period}_start"]
        additions.joins.append("left join marts.dim_date as calendar on usage.date = calendar.date")


def _summed(rows: str, scan: Scan, measures: Collection[str], *, is_of_totals: bool) -> str:
    groupings = [measure_column(name) if name in measures else name for name in scan.groupings]
    is_shared = catalogue().models[scan.model].is_of_runs and any(map(is_payer, scan.groupings))
    shares = ["payer_share"] * is_shared + ["host_share", "host_count"] * ("host" in scan.groupings)
    keys = sorted({*groupings, *scan.kept, *shares, *["period"] * bool(scan.period)})
    columns = [_listed(keys)] * bool(keys) + ["min(day) as day"] * ("day" not in keys)
    for each in all_partials(scan.totals):
        value = each.name if is_of_totals else f"({each.expr})"
        # A sum of whole numbers would be too wide for polars to take as one.
        merged = {"keeping": value, "sum": f"cast_to_type(sum({value}), any_value({value}) + 0::bigint)"}
        columns.append(f'{merged.get(each.merged_by, f"{each.merged_by}({value})")} as "{each.column}"')
    return f"select {', '.join(columns)} from ({rows}) group by all having count(*) > 0"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _first_known(columns: Sequence[str]) -> str:
    return f"coalesce({', '.join(columns)})" if len(columns) > 1 else columns[0]
