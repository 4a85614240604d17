"""Failure rates and lost hours, by the day on which the runs ended."""

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, formula, joined, totals
from jobmart.store.catalogue import catalogue


def failures(selection: Selection, runs: pl.LazyFrame) -> pl.DataFrame:
    rows, metrics = selection.rows(runs).filter("is_tried"), catalogue().metrics["failures"]
    keys, weights, tried = selection.keys, Weights.of(selection), metrics["runs"].measures
    # Most runs end well, and of those only the keys need to be read.
    others = [each for metric in metrics.values() for each in metric.measures if each not in tried]
    mishaps = totals(rows.filter(pl.col("is_failed") | pl.col("is_interrupted")), keys, others, weights)
    frame = joined(totals(rows, keys, tried, weights), mishaps, keys)
    frame = frame.with_columns(pl.col(x.name).fill_null(0) for x in dict.fromkeys(others) if x.aggregate != "sum")
    frame = frame.select(*keys, *(formula(each, weights) for each in metrics.values()))
    if "host" not in selection.by:
        return selection.sorted(frame, "lost_core_hours")
    frame = joined(frame, _suspicion(selection, rows), selection.keys)
    return selection.sorted(frame, "suspicion", "node_failures", "failed_users")


def _suspicion(selection: Selection, rows: pl.LazyFrame) -> pl.DataFrame:
    """The mean, over a host's users, of how much more often they fail there than elsewhere.

    The user who stands out most is left out, so that one broken array counts for nothing. Failures that the
    scheduler blames on the node always count. One run is added below each rate, so that a few runs say little.
    """
    weight, outcome = Weights.of(selection).runs, pl.col("outcome")
    assert weight is not None
    by_user = (
        rows.filter(pl.col("host").is_not_null())
        .group_by(*selection.keys, "user_name")
        .agg(
            runs=weight.sum(),
            failed=(weight * outcome.is_in(["failed", "out_of_memory"])).sum(),
            lost=(weight * (outcome == "node_failure")).sum(),
        )
    )
    same_user = [key for key in (*selection.keys, "user_name") if key != "host"]
    runs, failed, excess = pl.col("runs"), pl.col("failed"), pl.col("excess")
    runs_elsewhere = (runs.sum().over(same_user) - runs).round(6)
    rate_elsewhere = pl.when(runs_elsewhere > 0).then((failed.sum().over(same_user) - failed) / runs_elsewhere)
    without_the_worst = (excess.sum() - excess.max().clip(0)).clip(0)
    return (
        by_user.with_columns(excess=(failed - rate_elsewhere.otherwise(0) * runs) / (runs + 1))
        .group_by(selection.keys)
        .agg(suspicion=((without_the_worst + (pl.col("lost") / (runs + 1)).sum()) / pl.len()).round(6))
        .collect(engine="streaming")
    )


FAILURES = Helper(
    name="failures",
    summary="Show failure rates and lost hours.",
    details="Hosts are ranked by suspicion: how much more often several users fail there than elsewhere.",
    example="--by host --cluster north",
    groupings=catalogue().groupings("failures"),
    reads=lambda selection: {"runs": selection.scan("failures")},
    answer=failures,
)
