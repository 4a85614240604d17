"""What the charts read: for each kind of figure, a query, its groupings and its metrics."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from jobmart.helpers.waits import with_percentiles
from jobmart.sharing.dashboards.metric_sql import Sharing, metric_sql
from jobmart.sharing.grant_balances import GRANT_BALANCES, has_grant_balances
from jobmart.store.catalogue import TOP_LEVEL, Metric, catalogue, is_payer
from jobmart.store.lookups import has_payers, has_site_file, stored_currency
from jobmart.store.names import StoredNames
from jobmart.store.scan import Scan
from jobmart.store.scan_query import query_of
from jobmart.store.sql_text import literal
from jobmart.store.support import SUPPORT_SCHEMA, for_copy
from jobmart_loaders.raw.schema import one_row

DAY = "day"
_PERCENTILES = (50, 90, 95, 99)
_OF_DAILY_MARTS = ("cluster", "user", "person", "group", "queue", "account", "qos")
_SMALLER_UNITS = {"minutes": 60, "hours": 3600}
_MONEY = ("amount", "of_which_corrections", "of_which_adjustments")
# These count a run in each period in which it ran, or by its submission, which no grouping of whole runs gives.
_NOT_BY_START = ("runs", "jobs_running", "submissions")


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    description: str
    sql: str
    number_format: str = ",.0f"
    currency: str | None = None


@dataclass(frozen=True)
class Dataset:
    name: str
    description: str
    sql: str
    groupings: Mapping[str, str]
    """Each with its description."""
    figures: Mapping[str, Figure]
    types: Mapping[str, str]
    """Of the groupings, and of `day` if the rows have one."""

    @property
    def has_days(self) -> bool:
        return DAY in self.types


def datasets(connection: DuckDBPyConnection) -> dict[str, Dataset]:
    """Those for which the site files are loaded."""
    return {each.name: each for each in _Site(connection).datasets()}


class _Site:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._currency = stored_currency(connection)
        self._payers: list[str] = []
        if has_payers(connection, "department"):
            (depth,) = one_row(connection, "select max(depth) from marts.dim_department")
            self._payers += ["department", *(f"level_{level}" for level in range(1, depth + 1))]
        if has_payers(connection, "pi"):
            self._payers.append("pi")

    def datasets(self) -> Iterator[Dataset]:
        metrics, models = catalogue().metrics, catalogue().models
        usage = [*_of_models(metrics["usage"].values(), "usage"), *self._head_counts()]
        yield self._dataset("usage", "usage", usage, marts=[models["usage"].meta["summed_in"]])
        yield self._dataset("usage_of_runs", "usage", usage)
        sizes = [
            x for x in _of_models(metrics["usage"].values(), "run_sizes", "run_parts") if x.column not in _NOT_BY_START
        ]
        yield replace(
            self._dataset("run_sizes", "run_sizes", sizes),
            description="The sizes of whole runs, on the day of their start.",
        )
        yield self._dataset("waits", "waits", with_percentiles(_PERCENTILES), counts_whole=True)
        for name in ("efficiency", "failures"):
            yield self._dataset(name, name, metrics[name].values())
        yield _with(self._dataset("coverage", "coverage", metrics["coverage"].values()), *_OF_DAYS)
        if has_site_file(self._connection, "capacity"):
            for name in ("utilization", "queue_utilization"):
                yield self._dataset(name, name, metrics["utilization"].values())
        if has_site_file(self._connection, "power"):
            yield self._dataset("energy", "energy", metrics["energy"].values(), [models["energy"].meta["summed_in"]])
        if has_site_file(self._connection, "rates"):
            yield _with(self._dataset("charges", "charges", metrics["charges"].values()), *_WITHOUT_RATE)
        if has_grant_balances(self._connection):
            yield _GRANTS

    def _dataset(
        self, name: str, model: str, metrics: Iterable[Metric], marts: Sequence[str] = (), *, counts_whole: bool = False
    ) -> Dataset:
        """`marts` holds the daily mart, if that is to be read in place of the runs."""
        declared, listed = catalogue().models[model], list(metrics)
        groupings = self._groupings(model, is_daily=bool(marts))
        sharing = Sharing(declared.is_of_runs and bool(self._payers), counts_whole)
        rows = query_of(self._connection, Scan(model, groupings, marts=marts))
        relation = self._connection.sql(rows)
        types = dict(zip(relation.columns, map(str, relation.types), strict=True))
        (condition,) = {each.condition for each in listed}
        figures = [figure for each in listed for figure in self._figures(each, sharing)]
        figures += [self._order_of(each) for each in groupings if each.endswith("_bucket")]
        return Dataset(
            name,
            declared.description,
            f"select * from ({for_copy(rows)}) as booked" + f" where {condition}" * bool(condition),
            groupings,
            {each.name: each for each in figures},
            {each: types[each] for each in (DAY, *groupings)},
        )

    def _groupings(self, model: str, *, is_daily: bool) -> dict[str, str]:
        declared = catalogue().groupings(model)
        own = [x for x in declared if not is_payer(x) and x != "host" and (x in _OF_DAILY_MARTS or not is_daily)]
        names = own + self._payers * (TOP_LEVEL in declared)
        return {x: declared[x].description if x in declared else "The unit at this level." for x in names}

    def _head_counts(self) -> Iterator[Metric]:
        """As `users`, of another column."""
        users = catalogue().metrics["usage"]["users"]
        (measure,) = users.measures
        for name, column, label in (
            ("people", "person", "People"),
            ("groups", '"group"', "Groups"),
            ("pis", "pi", "PIs"),
        ):
            if column != "pi" or column in self._payers:
                counted = replace(measure, expr=measure.expr.replace("user_name", column))
                described = replace(users, label=label, description=users.description.replace("logins", label.lower()))
                yield replace(described, column=name, measures=(counted,))

    def _figures(self, metric: Metric, sharing: Sharing) -> Iterator[Figure]:
        name, sql = metric.column, metric_sql(metric, sharing)
        if name.endswith("_seconds"):
            yield Figure(name, f"{metric.label} (seconds)", metric.description, sql)
            for unit, size in _SMALLER_UNITS.items():
                label = f"{metric.label} ({unit})"
                yield Figure(name.replace("seconds", unit), label, metric.description, f"({sql}) / {size}", ",.1f")
        elif name in _MONEY:
            label = metric.label + f" ({self._currency})" * bool(self._currency)
            yield Figure(name, label, metric.description, sql, ",.2f", self._currency)
        elif name.endswith(("utilization", "efficiency", "_rate", "_share")):
            yield Figure(name, metric.label, metric.description, sql, ".1%")
        else:
            is_mean = name.startswith(("mean_", "median_", "weighted_")) or name.endswith("_per_core")
            yield Figure(name, metric.label, metric.description, sql, ",.1f" if is_mean else ",.0f")

    def _order_of(self, bucket: str) -> Figure:
        labels = StoredNames(self._connection).buckets(bucket)
        places = " ".join(f"when {literal(label)} then {place}" for place, label in enumerate(labels, 1))
        # With a label other than its name, Superset would draw the metric that it only sorts by.
        name = f"{bucket}_order"
        return Figure(name, name, "It sorts the buckets.", f"min(case {bucket} {places} end)")


def _of_models(metrics: Iterable[Metric], *models: str) -> list[Metric]:
    return [each for each in metrics if all(measure.model in models for measure in each.measures)]


def _with(dataset: Dataset, *more: Figure) -> Dataset:
    return replace(dataset, figures={**dataset.figures, **{each.name: each for each in more}})


_OF_DAYS = [
    Figure("first_day", "First day", "The first with runs.", "min(case when runs_ended > 0 then day end)"),
    Figure("last_day", "Last day", "The last with runs.", "max(case when runs_ended > 0 then day end)"),
    Figure(
        "days_with_missing_logs",
        "Days with missing logs",
        "A day counts once, however many clusters lack it.",
        "count(distinct case when status = 'missing' then day end)",
    ),
]
# The helper warns of these hours. A dashboard must show them, or a short bill would pass for the whole.
_WITHOUT_RATE = [
    Figure(
        f"unpriced_{column}",
        f"{label} without a rate",
        "They are in no amount.",
        f"greatest(coalesce(sum(case when amount is null then {column} end), 0), 0)",
    )
    for column, label in (("core_hours", "Core-hours"), ("gpu_hours", "GPU-hours"), ("memory_gib_hours", "GiB-hours"))
]


def _in_one_unit(column: str) -> str:
    return f"case when count(distinct unit) = 1 and count({column}) = count(*) then sum({column}) end"


_OF_GRANTS = {
    "holder": "The account, PI or unit that holds it.",
    "pi": "The PI who holds it, if one does.",
    "clusters": "Where it can be spent.",
    "counted_in": "Its unit.",
    "ends": "Its last day.",
    "runs_out": "The day on which it ran out, or will at the present pace.",
}
_GRANTS = Dataset(
    "grants",
    "The grants that are open on the last logged day, as `jobmart allocations` gives them.",
    f"""select *, coalesce(account, pi, department) as holder, coalesce(cluster, 'all') as clusters,
        strftime(end_date, '%Y-%m-%d') as ends, coalesce(strftime(exhausted_on, '%Y-%m-%d'), '') as runs_out,
        replace(unit, '_', ' ') || case when is_incomplete then ', not all counted' else '' end as counted_in
    from {SUPPORT_SCHEMA}.{GRANT_BALANCES} where as_of between start_date and end_date""",
    _OF_GRANTS,
    {
        each.name: each
        for each in (
            Figure("amount", "Granted", "Empty for grants in several units.", _in_one_unit("amount")),
            Figure("used", "Used", "Empty for grants in several units.", _in_one_unit("used")),
            Figure("balance", "Left", "Empty for grants in several units.", _in_one_unit("balance")),
            Figure(
                "used_share",
                "Share used",
                "Used over granted.",
                f"({_in_one_unit('used')}) / nullif(sum(amount), 0)",
                ".0%",
            ),
        )
    },
    dict.fromkeys(_OF_GRANTS, "VARCHAR"),
)
