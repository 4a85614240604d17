"""What runs used of what they held, by the day on which they ended."""

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, summary
from jobmart.store.catalogue import Metric, catalogue


def efficiency(selection: Selection, sums: pl.LazyFrame, runs: pl.LazyFrame | None = None) -> pl.DataFrame:
    """`runs` are read for the percentiles alone."""
    if runs is not None:
        runs = selection.rows(runs)
        if selection.joins_parts:  # A percentile must see each run once.
            runs = runs.unique([*selection.keys, "run_key"])
    frame = summary(selection.rows(sums), selection.keys, _metrics(selection), Weights.of(selection), runs)
    return selection.sorted(frame, "wasted_core_hours")


def _metrics(selection: Selection) -> list[Metric]:
    return selection.asked(catalogue().metrics["efficiency"], "wasted_core_hours")


EFFICIENCY = Helper(
    name="efficiency",
    summary="Show how much of the cores, memory and time was used.",
    details="Ratios are of sums over the runs that were measured. A run belongs to the day on which it ended.",
    example="--by user --start 2024-03-01",
    groupings=catalogue().groupings("efficiency"),
    ranked_by=["wasted_core_hours"],
    main_columns="runs|core_hours|(cpu|memory|wall)_efficiency|wasted_core_hours",
    caveat_columns="cpu_measured_share|doubtful_wasted_core_hours",
    reads=lambda selection: selection.scans_for("efficiency", _metrics(selection)),
    answer=efficiency,
)
