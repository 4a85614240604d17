"""The statistics of `usage` that count a run once in a period, however many of its days are in it.

Most runs come and go within one period, so DuckDB can sum them. Only the others are put together from their days.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, expression, known_sum, times, totals, weighed
from jobmart.store.catalogue import Measure, catalogue, measures_of
from jobmart.store.partials import all_partials
from jobmart.store.scan import Scan

OF_RUNS = ("run_sizes", "run_parts", "waits")
_METRICS = catalogue().metrics["usage"]
_AMOUNTS = {each.expr: each for each in measures_of(_METRICS.values()) if each.model == "usage"}
_IS_RUNNING = _METRICS["runs"].measures[0].expr
(_SUBMISSIONS,) = _METRICS["submissions"].measures


def run_totals(
    selection: Selection,
    measures: Sequence[Measure],
    simple: pl.LazyFrame | None = None,
    parts: pl.LazyFrame | None = None,
    runs: pl.LazyFrame | None = None,
    submitted: pl.LazyFrame | None = None,
) -> Iterator[pl.DataFrame]:
    """`simple` has the sums of the runs that need no putting together. `parts` and `runs` have the others."""
    if submitted is not None:
        yield totals(selection.rows(submitted), selection.keys, [_submissions(selection)])
    measures = [each for each in measures if each != _SUBMISSIONS]
    weighted = [] if parts is None or runs is None else [*_put_together(selection, measures, parts, runs)]
    if simple is not None:
        weighted.append(weighed(selection.rows(simple), measures, Weights.of(selection)))
    if weighted:
        kept = pl.selectors.by_name(*selection.keys, *(x.column for x in all_partials(measures)), require_all=False)
        rows = pl.concat([each.select(kept) for each in weighted], how="diagonal_relaxed")
        yield totals(rows, selection.keys, measures)


def _put_together(
    selection: Selection, measures: Sequence[Measure], parts: pl.LazyFrame, runs: pl.LazyFrame
) -> Iterator[pl.LazyFrame]:
    """The weighted partials of each run in each group."""
    keys, weights = selection.keys, Weights.of(selection)
    of_whole = [each for each in measures if each.model == "run_sizes"]
    of_parts = [each for each in measures if each not in of_whole]
    used = {name for each in of_parts for name in expression(each.expr).meta.root_names()}
    amounts = {x: known_sum(times(pl.col(x), weights.of_measure(_AMOUNTS[x]))) for x in used & _AMOUNTS.keys()}
    share = pl.lit(1) if weights.runs is None else weights.runs
    if selection.joins_parts:
        share = share.sum().over(*keys, "run_key", "day")
    rows = selection.rows(parts).with_columns(presence=pl.when(expression(_IS_RUNNING)).then(share))
    rows = rows.group_by(*keys, "run_key").agg(pl.max("presence"), **amounts).collect(engine="streaming").lazy()
    whole, by_presence = runs.drop(keys, strict=False), Weights(runs=pl.col("presence"))
    if of_parts:
        yield weighed(rows.join(whole.drop(amounts), on="run_key"), of_parts, by_presence)
    if of_whole:
        yield weighed(
            rows.filter(pl.col("presence") > 0).drop(amounts).join(whole, on="run_key"), of_whole, by_presence
        )


def run_scans(selection: Selection, measures: Sequence[Measure], day: Sequence[str]) -> dict[str, Scan]:
    """With a `day`, each run is booked whole to it."""
    scans = {}
    if _SUBMISSIONS in measures:
        scans["submitted"] = selection.summed("run_parts", [_submissions(selection)], day=day or ["submit_date"])
    if not (measures := [each for each in measures if each != _SUBMISSIONS]):
        return scans
    is_simple = _IS_RUNNING if day else _is_in_one_row(selection)
    if "host" in selection.names:  # Hosts share a run's nodes in another way than its cores.
        is_simple += " and sole_host_name is not null"
    others = None
    if not selection.joins_parts:
        scans["simple"] = selection.summed("run_sizes", measures, day=day, condition=is_simple)
        others = f"not coalesce({is_simple}, false)"
    days = {"start": selection.start, "end": selection.end}
    scans["parts"] = selection.scan("run_sizes" if day else "usage", day=day, condition=others, **days)
    around = [f"greatest(submit_date, start_date, end_date) >= date '{selection.start}'"] * bool(selection.start)
    around += [f"least(submit_date, start_date, end_date) <= date '{selection.end}'"] * bool(selection.end)
    scans["runs"] = Scan("run_sizes", condition=" and ".join([others or "true", *around]))
    return scans


def _submissions(selection: Selection) -> Measure:
    """Where a group can have several shares of one run, only the run's key can tell that they are one."""
    return replace(_SUBMISSIONS, is_unique_if=None) if selection.joins_parts else _SUBMISSIONS


def _is_in_one_row(selection: Selection) -> str:
    """A condition under which all days of a run are chosen, and have the same period and payers."""
    can_change_any_day = selection.payers or selection.names & catalogue().models["memberships"].groupings.keys()
    if can_change_any_day or selection.period in ("day", "week"):
        return "submit_date = start_date and start_date = end_date"
    conditions = ["submit_date <= start_date", "end_date - start_date between 0 and 1000"]
    conditions += ["last_day(submit_date) >= end_date"] * bool(selection.period)
    conditions += [f"submit_date >= date '{selection.start}'"] * bool(selection.start)
    conditions += [f"end_date <= date '{selection.end}'"] * bool(selection.end)
    return " and ".join(conditions)
