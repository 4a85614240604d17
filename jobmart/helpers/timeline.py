"""What was running and queued over time, with exact peaks."""

from dataclasses import replace

import polars as pl

from jobmart.helpers.declaration import PERIODS, Helper
from jobmart.helpers.levels import HOUR_END, LEVELS, TIMED, first_peak_at, levels
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, grouped, identifying, joined, known_sum, totals
from jobmart.store.catalogue import Measure, catalogue
from jobmart.store.partials import GROUP_ID
from jobmart.store.scan import Scan, Scans

_KNOWN_BY = {"gpus": "requested_gpus", "queued_gpus": "requested_gpus", "memory_gib": "requested_memory_bytes"}
_KNOWN = [Measure(f"knows_{name}", "waits", "count", column) for name, column in _KNOWN_BY.items()]
_AMOUNTS = [f"{kind}_{name}" for name in LEVELS for kind in ("peak", "mean")]
_FIGURES = [*_AMOUNTS, *(f"peak_{name}_at" for name in TIMED)]


def timeline(
    selection: Selection,
    hours: pl.LazyFrame,
    present: pl.LazyFrame,
    runs: pl.LazyFrame,
    clusters: pl.LazyFrame,
    queue_hours: pl.LazyFrame | None = None,
) -> pl.DataFrame:
    """`hours` and `queue_hours` hold the peaks of each cluster and queue. Any others must be found from the runs.

    `present` says which groups had a run in the system on the chosen days, and what their logs record.
    """
    chosen_hours = selection.of_clusters().rows(hours)
    if selection.names <= {"cluster"} and (selection.by or _is_one_cluster(selection, clusters)):
        frame = _from_hours(selection, chosen_hours)
    else:
        frame = _of_groups(selection, chosen_hours, present, runs, queue_hours)
    return selection.sorted(frame.select(*selection.keys, *_FIGURES))


def _is_one_cluster(selection: Selection, clusters: pl.LazyFrame) -> bool:
    if "cluster" in selection.where and len(selection.where["cluster"]) <= 1:
        return True
    return clusters.select("first_seen_date").collect()["first_seen_date"].count() <= 1


def _from_hours(selection: Selection, hours: pl.LazyFrame) -> pl.DataFrame:
    if selection.period == "hour":
        return hours.select(*selection.keys, *_FIGURES).collect()
    frame = grouped(hours, selection.keys, **_over_hours(), seconds=pl.sum("hour_seconds"))
    return frame.with_columns(pl.col("^mean_.*$") / pl.col("seconds"))


def _over_hours() -> dict[str, pl.Expr]:
    """Each mean is yet to be divided by the period's seconds."""
    figures = {f"peak_{name}_at": first_peak_at(name) for name in TIMED}
    for name in LEVELS:
        figures[f"peak_{name}"] = pl.max(f"peak_{name}")
        figures[f"mean_{name}"] = known_sum(pl.col(f"mean_{name}") * pl.col("hour_seconds"))
    return figures


def _of_groups(
    selection: Selection,
    hours: pl.LazyFrame,
    present: pl.LazyFrame,
    runs: pl.LazyFrame,
    queue_hours: pl.LazyFrame | None,
) -> pl.DataFrame:
    of_clusters, by, any_day = selection.of_clusters(), list(selection.by), replace(selection, start=None, end=None)
    periods = grouped(hours, of_clusters.keys, bin_start=pl.min("hour"), bin_end=HOUR_END.max())
    more = {GROUP_ID: pl.first(GROUP_ID)} if GROUP_ID in present.collect_schema() else {}
    if queue_hours is not None:
        more["queues"] = pl.struct("cluster", "queue").n_unique()
    groups = totals(any_day.rows(present), by, _KNOWN, Weights(), **more)
    bins = groups.join(periods, on="cluster") if of_clusters.by else groups.join(periods, how="cross")
    if bins.is_empty():
        return bins.hstack(hours.clear().select(_FIGURES).collect())
    if queue_hours is not None and groups["queues"].max() == 1:
        frame = _from_queue_hours(selection, bins, selection.rows(queue_hours))
    else:
        frame = levels(any_day.rows(runs), bins, identifying(by, groups, runs), Weights.of(selection).runs)
    return frame.with_columns(
        pl.when(pl.col(f"knows_{name}") > 0).then(pl.col(f"peak_{name}", f"mean_{name}")) for name in _KNOWN_BY
    )


def _from_queue_hours(selection: Selection, bins: pl.DataFrame, hours: pl.LazyFrame) -> pl.DataFrame:
    """Idle hours have no row."""
    if selection.period == "hour":
        frame = joined(bins, hours.select(*selection.keys, *_FIGURES).collect(), selection.keys)
    else:
        seconds = (pl.col("bin_end") - pl.col("bin_start")).dt.total_seconds()
        frame = joined(bins, grouped(hours, selection.keys, **_over_hours()), selection.keys)
        frame = frame.with_columns(pl.col("^mean_.*$") / seconds)
    return frame.with_columns(pl.col(_AMOUNTS).fill_null(0))


def _reads(selection: Selection) -> Scans:
    # A run keeps the payers of the day on which it started, as its wait does.
    runs = Scan("waits", selection.names, start=selection.start, end=selection.end, by_presence=True, keys=selection.by)
    scans: dict[str, Scan | str] = {
        "hours": Scan("coverage", period=selection.period, marts=["fct_cluster_hourly"]),
        "present": replace(runs, totals=_KNOWN),
        "runs": runs,
        "clusters": "dim_cluster",
    }
    if selection.names - {"cluster"} == {"queue"}:
        scans["present"] = replace(runs, groupings=["cluster", "queue"], totals=_KNOWN)
        scans["queue_hours"] = Scan(
            "queue_utilization", ["queue"], selection.period, ["fct_queue_hourly"], is_optional=True
        )
    return scans


TIMELINE = Helper(
    name="timeline",
    summary="Show what was running and queued, with exact peaks.",
    details="The period is an hour unless you choose another.",
    example="--by cluster --period all",
    groupings=[name for name in catalogue().groupings("waits") if name != "host"],
    periods=("hour", *PERIODS),
    ranked_by=["peak_cores"],
    main_columns="peak_running_jobs|(peak|mean)_cores|peak_gpus|peak_queued_jobs",
    reads=_reads,
    answer=timeline,
)
