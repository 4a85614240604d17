"""Usage totals, from the daily mart where it can answer and else from the runs."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import polars as pl

from jobmart.errors import ArgumentError, one_of
from jobmart.helpers.conditions import split_names
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.run_statistics import OF_RUNS, run_scans, run_totals
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, expression, formula, joined, totals, weighed
from jobmart.store.catalogue import Measure, Metric, catalogue, measures_of
from jobmart.store.partials import partials_of
from jobmart.store.scan import Scan, Scans

ATTRIBUTIONS = ("spread", "end", "start")
_DEFAULT = ("jobs", "core_hours", "gpu_hours", "cpu_hours")
_OF_PEOPLE = {"people": "person", "groups": "group"}
_UTILIZATION = catalogue().metrics["utilization"]["utilization"]
_METRICS = {
    **catalogue().metrics["usage"],
    "expansion_factor": replace(catalogue().metrics["waits"]["weighted_expansion_factor"], column="expansion_factor"),
}
_FOLLOWERS = {"users": tuple(_OF_PEOPLE), "clusters": ("utilization", "busy_node_hours")}
"""The statistics that join another mart, and so are not in the catalogue, each listed after one that is."""
STATISTICS = [each for name in _METRICS for each in (name, *_FOLLOWERS.get(name, ()))]

_IS_RUNNING = _METRICS["runs"].measures[0].expr
_BUSY = Measure("busy_node_seconds", "usage", "sum", "busy_node_seconds")


def usage(
    selection: Selection,
    days: pl.LazyFrame,
    statistics: object = None,
    attribute: str = "spread",
    capacity: pl.LazyFrame | None = None,
    occupancy: pl.LazyFrame | None = None,
    **of_runs: pl.LazyFrame,
) -> pl.DataFrame:
    """`days` has what is booked to each day. The other frames are needed by some statistics alone."""
    names, keys, weights = _names(selection, statistics), selection.keys, Weights.of(selection)
    rows = selection.rows(days)
    frame = totals(rows, keys, _daily_measures(names), weights).filter("is_shown")
    for each in run_totals(selection, _measures(names, *OF_RUNS), **of_runs):
        frame = joined(frame, each, keys)
    if capacity is not None:
        frame = joined(frame, _utilization(selection, rows, capacity), keys)
    if occupancy is not None:
        busy = totals(selection.rows(occupancy), keys, [_BUSY], weights)
        frame = joined(frame, busy.select(*keys, busy_node_hours=pl.col(_BUSY.name) / 3600), keys)
    frame = frame.select(*keys, *(formula(_METRICS[name], weights) if name in _METRICS else name for name in names))
    counts = {"runs", "jobs_running", "submissions"} & set(names)
    return selection.sorted(frame.with_columns(pl.col(counts).fill_null(0)), "core_hours")


def _names(selection: Selection, statistics: object) -> list[str]:
    asked = [one_of(name, [*STATISTICS, "all"], "statistics") for name in split_names(statistics)]
    asked += [name for name in selection.layout.names if name in STATISTICS]
    return list(dict.fromkeys([*_DEFAULT, *(STATISTICS if "all" in asked else asked)]))


def _measures(names: Iterable[str], *models: str) -> list[Measure]:
    metrics: list[Metric] = [_METRICS[name] for name in names if name in _METRICS]
    return [measure for measure in measures_of(metrics) if measure.model in models]


def _daily_measures(names: Collection[str]) -> list[Measure]:
    """A group in which jobs were only submitted is shown if that is asked for."""
    counts = ["jobs_ended", "jobs_started", *["jobs_submitted"] * bool({"jobs_submitted", "submissions"} & set(names))]
    is_shown = Measure("is_shown", "usage", "max", f"coalesce({' + '.join(counts)} > 0, false) or {_IS_RUNNING}")
    of_people = [
        Measure(name, "usage", "count_distinct", f'case when {_IS_RUNNING} then "{grouping}" end')
        for name, grouping in _OF_PEOPLE.items()
        if name in names
    ]
    return [*_measures(names, "usage"), *of_people, is_shown]


def _utilization(selection: Selection, rows: pl.LazyFrame, capacity: pl.LazyFrame) -> pl.DataFrame:
    """Over all capacity of the chosen clusters and days, whether or not the row's own runs were there."""
    (used, whole), held = _UTILIZATION.measures, _METRICS["core_hours"].measures
    clusters = selection.of_clusters()
    days = clusters.rows(capacity).collect().lazy()
    rows = weighed(rows, held).with_columns(core_seconds=partials_of(held[0])[0].column)
    rows = rows.join(days.select("cluster", "day", "capacity_core_seconds"), on=["cluster", "day"], how="left")
    frame = totals(rows, selection.keys, [used], Weights.of(selection), is_known=pl.col("core_seconds").count() > 0)
    frame = frame.with_columns(pl.when("is_known").then(pl.col(used.name).fill_null(0)))
    frame = joined(frame, totals(days, clusters.keys, [whole]), clusters.keys)
    return frame.select(*selection.keys, formula(_UTILIZATION))


def _reads(selection: Selection, statistics: object, attribute: str) -> Scans:
    if attribute not in ATTRIBUTIONS:
        raise ArgumentError(f"attribute cannot be {attribute!r}. Choose from {', '.join(ATTRIBUTIONS)}.")
    names, model = _names(selection, statistics), catalogue().models["usage"]
    day = [] if attribute == "spread" else [f"{attribute}_date"]
    scans: dict[str, Scan] = run_scans(selection, _measures(names, *OF_RUNS), day)
    marts = [catalogue().models["run_sizes"].mart] if day else model.smallest_first
    kept = ["cluster", "day"] * ("utilization" in names)
    measures = _daily_measures(names)
    distinct = [expression(each.expr) for each in _measures(names, "usage") if each.aggregate == "count_distinct"]
    counted = {name for each in distinct for name in each.meta.root_names()}
    days = selection.summed(model.name, measures, marts=marts, day=day, kept=kept, run_columns=counted)
    people = {grouping for name, grouping in _OF_PEOPLE.items() if name in names}
    scans["days"] = replace(days, groupings=selection.names | people)
    if "busy_node_hours" in names:
        daily = [] if day else ["fct_host_daily" if "host" in selection.names else "fct_occupancy_daily"]
        scans["occupancy"] = selection.summed(model.name, [_BUSY], marts=[*daily, "fct_host_occupancy"], day=day)
    if "utilization" in names:
        needs = "capacity" if "utilization" in split_names(statistics) else None
        scans["capacity"] = selection.of_clusters().scan("utilization", site_file=needs)
    return scans


USAGE = Helper(
    name="usage",
    summary="Show jobs and core, GPU and CPU hours.",
    details="Core and GPU hours are what jobs held; CPU hours are what they consumed. A run that crosses midnight is "
    "split between its days, which are cut in the reporting zone.",
    example="--by user,queue --period month --start 2024-01-01 --end 2024-03-31",
    groupings=catalogue().groupings("usage"),
    options=[
        Option("statistics", "names", f"Add all, or any of {', '.join(STATISTICS)}."),
        Option(
            "attribute",
            "choice",
            "Book each run whole to its end day, as UBMoD does, or its start day, as qacct does.",
            ATTRIBUTIONS,
        ),
    ],
    ranked_by=["core_hours"],
    reads=_reads,
    answer=usage,
)
