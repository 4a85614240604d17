"""Failure rates and lost hours, by the day on which the runs ended."""

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, counted, formula, grouped, joined, known_sum, totals
from jobmart.store.catalogue import catalogue, condition_of, measures_of
from jobmart.store.scan import Scans

_METRICS = catalogue().metrics["failures"]
_MEASURES = measures_of(_METRICS.values())
_TRIED = _METRICS["runs"].measures


def failures(selection: Selection, sums: pl.LazyFrame, tried: pl.LazyFrame | None = None) -> pl.DataFrame:
    """With `tried`, which counts all runs, `sums` need have only those that went wrong."""
    keys, weights = selection.keys, Weights.of(selection)
    metrics = [formula(each, weights) for each in _METRICS.values()]
    rows = counted(selection.rows(sums), _METRICS.values())
    if tried is not None:
        rows = pl.concat([rows, selection.rows(tried)], how="diagonal")
    if "host" not in selection.by:
        return selection.sorted(totals(rows, keys, _MEASURES, weights).select(*keys, *metrics), "lost_core_hours")
    by_user = totals(rows, [*keys, "user_name"], _MEASURES, weights)
    added = {each.name: known_sum(pl.col(each.name)) for each in _MEASURES}
    frame = joined(grouped(by_user.lazy(), keys, **added).select(*keys, *metrics), _suspicion(by_user, keys), keys)
    return selection.sorted(frame, "suspicion", "node_failures", "failed_users")


def _suspicion(by_user: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """The mean, over a host's users, of how much more often they fail there than elsewhere.

    The user who stands out most is left out, so that one broken array counts for nothing. Failures that the
    scheduler blames on the node always count. One run is added below each rate, so that a few runs say little.
    """
    runs, lost, excess = pl.col("tried"), pl.col("ended_by_node_failure"), pl.col("excess")
    crashed = pl.col("failed") - pl.col("ended_by_timeout") - lost
    same_user = [key for key in (*keys, "user_name") if key != "host"]
    runs_elsewhere = (runs.sum().over(same_user) - runs).round(6)
    rate_elsewhere = pl.when(runs_elsewhere > 0).then((crashed.sum().over(same_user) - crashed) / runs_elsewhere)
    without_the_worst = (excess.sum() - excess.max().clip(0)).clip(0)
    return (
        by_user.filter(pl.col("host").is_not_null())
        .with_columns(excess=(crashed - rate_elsewhere.otherwise(0) * runs) / (runs + 1))
        .group_by(keys)
        .agg(suspicion=((without_the_worst + (lost / (runs + 1)).sum()) / pl.len()).round(6))
    )


def _reads(selection: Selection) -> Scans:
    if "host" not in selection.by:
        return selection.scans_for("failures", _METRICS.values())
    # There are many pairs of host and user, and most runs end well.
    others = [each for each in _MEASURES if each not in _TRIED]
    is_tried = condition_of(_METRICS.values())
    went_wrong = f"{is_tried} and (is_failed or is_interrupted)"
    return {
        "sums": selection.summed("failures", others, condition=went_wrong, kept=["user_name"]),
        "tried": selection.summed("failures", _TRIED, condition=is_tried, kept=["user_name"]),
    }


FAILURES = Helper(
    name="failures",
    summary="Show failure rates and lost hours.",
    details="Hosts are ranked by suspicion: how much more often several users fail there than elsewhere.",
    example="--by host --cluster north",
    groupings=catalogue().groupings("failures"),
    ranked_by=["suspicion", "lost_core_hours"],
    main_columns="runs|failed_runs|failure_rate|timeouts|out_of_memory|lost_core_hours|suspicion",
    reads=_reads,
    answer=failures,
)
