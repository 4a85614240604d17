"""What is billed, and the runs behind it."""

from decimal import Decimal

import polars as pl

from jobmart.errors import IncompleteChargesWarning, warn
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import grouped, joined, summary
from jobmart.store.catalogue import Measure, Metric, catalogue, measures_of

RESOURCES = ("core_hour", "gpu_hour", "memory_gib_hour")
_LINE = ("usage_month", "cluster", "department", "pi", "user_name", "account", "queue_name", "resource", "rate")
_OF_THE_BILL_ALONE = ("usage_month", "is_correction", "job_id")
_LAST_COLUMNS = ("node_hours", "service_units", "of_which_adjustments")


def _flag(name: str, aggregate: str, expr: str) -> Metric:
    return Metric(name, name, "", (Measure(name, "charges", aggregate, expr),), name)


_METRICS = catalogue().metrics["charges"]
_WITH_FLAGS = (
    *_METRICS.values(),
    _flag("is_closed", "min", "is_closed"),
    _flag("currency", "max", "currency"),
    _flag("lacks_rates", "max", "amount is null"),
)


def charges(
    selection: Selection, sums: pl.LazyFrame, lines: pl.LazyFrame, usage: pl.LazyFrame, members: pl.LazyFrame
) -> pl.DataFrame:
    """All but `sums` are read only to say what an incomplete bill lacks, and what to do about it."""
    frame = summary(selection.rows(sums), selection.keys, _WITH_FLAGS)
    hours = {f"unpriced_{name}s": pl.col("quantity").filter(pl.col("resource") == name).sum() for name in RESOURCES}
    if frame["lacks_rates"].any():
        unpriced = _unpriced_lines(selection.keys, selection.rows(lines))
        frame = joined(frame, grouped(unpriced.lazy(), selection.keys, **hours), selection.keys)
        if uncounted := uncounted_usage(selection.rows(lines).filter(~pl.col("is_closed"))):
            _warn(uncounted)
        if not unpriced.is_empty():
            cure = _cure(unpriced, usage)
            _warn(f"some usage has no rate, and is not in `amount`. See the unpriced columns, and {cure}")
    else:
        frame = frame.with_columns(pl.lit(0).alias(name) for name in hours)
    for payer in sorted({name if name == "pi" else "department" for name in selection.payers & set(selection.by)}):
        if not members.select(pl.count(payer)).collect().item():
            _warn(f"no usage has a {payer}. Load a membership file: a CSV with the columns user,{payer}.")
    first = [name for name in _METRICS if name not in _LAST_COLUMNS]
    columns = (*first, pl.col(list(hours)).cast(pl.Float64).fill_null(0), "is_closed", *_LAST_COLUMNS, "currency")
    return selection.sorted(frame.select(*selection.keys, *columns), "amount")


def unpriced_hours(selection: Selection, lines: pl.LazyFrame) -> dict[str, Decimal]:
    """For each resource that has any."""
    by_resource = _unpriced_lines([], selection.rows(lines)).group_by("resource").agg(pl.sum("quantity"))
    return dict(by_resource.sort("resource").rows())


def uncounted_usage(rows: pl.LazyFrame) -> str | None:
    """A sentence, if some runs are priced by something that their logs do not give."""
    lacking = rows.filter(pl.col("quantity").is_null(), ~pl.col("is_adjustment")).select("resource", "cluster")
    found = lacking.unique().sort("resource", "cluster").collect()
    if found.is_empty():
        return None
    resource = found["resource"][0]
    clusters = ", ".join(found.filter(resource=resource)["cluster"])
    if resource == "node_hour":
        return f"some runs of {clusters} are priced by the node-hour, but their logs count no nodes. Price their cores."
    return (
        f"some runs of {clusters} are priced by the service unit, but have none. Extend the weights file, and weigh "
        "only what their logs tell."
    )


def _unpriced_lines(keys: list[str], rows: pl.LazyFrame) -> pl.DataFrame:
    """The hours of each line that has no amount. A correction cancels those of its own line, and no others."""
    lines = rows.filter(pl.col("amount").is_null()).group_by(*dict.fromkeys([*keys, *_LINE]))
    return lines.agg(pl.sum("quantity")).filter(pl.col("quantity") > 0).collect()


def charged_runs(selection: Selection, lines: pl.LazyFrame, loads: pl.LazyFrame) -> pl.DataFrame:
    order = ("date", "cluster", "job_number", "array_index", "attempt", "department", "pi", "is_adjustment", "resource")
    return (
        selection.rows(lines)
        .join(loads.select("load_id", "path", "loaded_at"), on="load_id")
        .sort(order, nulls_last=True)
        .select(
            *("date", "cluster", "job_id", "array_index", "attempt", "outcome", "department"),
            *(pl.col("user_name").alias("user"), "account", pl.col("queue_name").alias("queue")),
            *("resource", "quantity", "rate", "amount", "path", "line_number", "loaded_at", "run_key"),
            *("pi", "reason", "currency"),
        )
        .collect()
    )


def _cure(unpriced: pl.DataFrame, usage: pl.LazyFrame) -> str:
    clusters = set(unpriced.filter(resource="gpu_hour")["cluster"])
    if clusters:
        clusters &= set(usage.filter(pl.col("guessed_gpu_seconds") > 0).select("cluster").unique().collect()["cluster"])
    if not clusters:
        return "extend the rates file."
    return (
        f"set gpu_request for {', '.join(sorted(clusters))}: until then, the GPU hours of jobs on several slots "
        "are a guess. For any other hours, extend the rates file."
    )


def _warn(message: str) -> None:
    warn(IncompleteChargesWarning(message))


_GROUPINGS = catalogue().groupings("charges")

CHARGED_RUNS = Helper(
    name="charged_runs",
    summary="List the runs behind the charges, with their log lines.",
    groupings=[*(name for name in _GROUPINGS if name not in _OF_THE_BILL_ALONE), "outcome"],
    main_columns="date|cluster|job_id|array_index|attempt|user|resource|quantity|rate|amount|path|line_number",
    caveat_columns="reason",
    across_sites="lists",
    ranked_by=["amount"],
    reads=lambda selection: {
        "lines": selection.scan(
            "charges",
            marts=["fct_run_charge"],
            site_file="rates",
            run_columns=("job_id", "job_number", "array_index", "attempt", "load_id", "line_number"),
        ),
        "loads": "fct_load",
    },
    answer=charged_runs,
)

CHARGES = Helper(
    name="charges",
    summary="Show what is billed, by department unless you choose.",
    details="It needs the rates file. Closed months stand as frozen, and later changes are corrections in the next "
    "open month. Usage with no rate is shown as unpriced. --rates and --recover try other prices, and store nothing.",
    example="--start 2024-03-01 --end 2024-03-31 --by department,user",
    groupings=_GROUPINGS,
    options=[
        Option("rates", "file", "Show beside today's amounts what this rates file would bring in."),
        Option("recover", "text", "Scale all rates so that the chosen use brings in this sum.", metavar="AMOUNT"),
    ],
    own_mart="fct_charge_daily",
    ranked_by=["trial_amount", "amount"],
    main_columns="core_hours|gpu_hours|amount|currency|is_closed|trial_amount|difference|scale|trial_rate",
    caveat_columns="unpriced_.*|of_which_.*|service_units|node_hours",
    listings={"runs": CHARGED_RUNS},
    across_sites="adds_money",
    reads=lambda selection: {
        "sums": selection.summed("charges", measures_of(_WITH_FLAGS), site_file="rates"),
        "lines": selection.scan("charges"),
        "usage": "fct_usage_daily",
        "members": "dim_membership",
    },
    answer=charges,
)
