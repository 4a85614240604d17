"""How long runs waited, by the day on which they started."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from jobmart.errors import ArgumentError
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import summary
from jobmart.store.catalogue import Metric, catalogue
from jobmart.store.scan import Scan, Scans


def waits(
    selection: Selection,
    runs: pl.LazyFrame | None = None,
    percentiles: Sequence[float] = (),
    tasks: pl.LazyFrame | None = None,
    sums: pl.LazyFrame | None = None,
) -> pl.DataFrame:
    """A run counts whole in each row that it has a share in. With `tasks`, an array counts by its first to start.

    With `sums`, the runs are read for the percentiles alone.
    """
    if runs is not None:
        runs = selection.rows(runs)
        if tasks is not None:
            runs = runs.join(_later_tasks(tasks), on="run_key", how="anti")
        if selection.joins_parts:
            runs = runs.unique([*selection.keys, "run_key"])
    rows = runs if sums is None else selection.rows(sums)
    assert rows is not None
    return selection.sorted(summary(rows, selection.keys, _metrics(selection, percentiles), runs=runs), "runs")


def _metrics(selection: Selection, percentiles: Sequence[float]) -> list[Metric]:
    if not percentiles or not all(isinstance(each, int | float) and 0 <= each <= 100 for each in percentiles):
        raise ArgumentError("percentiles must be numbers from 0 to 100.")
    return selection.asked({each.column: each for each in with_percentiles(percentiles)}, "runs")


def _later_tasks(runs: pl.LazyFrame) -> pl.LazyFrame:
    tasks = runs.filter(pl.col("array_index").is_not_null())
    in_order = tasks.sort("started_at", "array_index", "run_key", nulls_last=True)
    return in_order.filter(~pl.col("submission_key").is_first_distinct()).select("run_key")


def with_percentiles(percentiles: Sequence[float]) -> Iterator[Metric]:
    """The catalogue's metrics, with the percentiles of each wait before its maximum."""
    for metric in catalogue().metrics["waits"].values():
        if metric.column.startswith("max_"):
            for each in percentiles:
                name = metric.column.replace("max", f"p{each:g}".replace(".", "_"), 1)
                measure = replace(metric.measures[0], name=name, aggregate="percentile", percentile=each / 100)
                label = metric.label.replace("Longest", "Median" if each == 50 else f"{each:g}th percentile of the")
                described = replace(metric, label=label, description=f"{each:g}% of the runs waited no longer.")
                yield replace(described, name=name, column=name, measures=(measure,), formula=f'"{name}"')
        yield metric


def _reads(selection: Selection, percentiles: Sequence[float], first_task_only: bool) -> Scans:
    if first_task_only or selection.joins_parts:  # Which runs count is then known only from the runs.
        return {"runs": selection.scan("waits")} | ({"tasks": Scan("waits")} if first_task_only else {})
    return selection.scans_for("waits", _metrics(selection, percentiles))


WAITS = Helper(
    name="waits",
    summary="Show percentiles of the wait, and slowdown.",
    details="A wait belongs to the day on which its run started. Not every scheduler records when a job became "
    "eligible.",
    example="--by queue,size_bucket",
    groupings=catalogue().groupings("waits"),
    options=[
        Option("percentiles", "numbers", "The percentiles to show, from 0 to 100."),
        Option("first_task_only", "flag", "Count an array once, by its first task to start."),
    ],
    ranked_by=["runs"],
    main_columns=r"runs|(mean|p[\d_]+|max)_wait_seconds",
    reads=_reads,
    answer=lambda selection, first_task_only, **frames: waits(selection, **frames),
)
