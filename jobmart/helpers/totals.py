"""Work out the catalogue's metrics on a frame."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from jobmart.helpers.percentiles import percentiles
from jobmart.helpers.selection import Selection, by_keys
from jobmart.store.catalogue import Measure, Metric, condition_of, measures_of
from jobmart.store.partials import GROUP_ID, TOTAL_OF, VALUE_OF, partials_of, value_column


@dataclass(frozen=True)
class Weights:
    """How much of a row counts. None is all of it. Extremes, percentiles and distinct counts take it whole."""

    runs: pl.Expr | None = None
    amounts: pl.Expr | None = None
    even_amounts: pl.Expr | None = None

    @classmethod
    def of(cls, selection: Selection) -> "Weights":
        """The shares of payers and hosts, if the selection splits runs among them."""
        of_payer = pl.col("payer_share") if selection.payers else None
        if "host" not in selection.names:
            return cls(of_payer, of_payer, of_payer)
        share = times(pl.col("host_share"), of_payer)
        return cls(share, share, times(1 / pl.col("host_count"), of_payer))

    def of_measure(self, measure: Measure) -> pl.Expr | None:
        if measure.aggregate == "sum":
            return self.even_amounts if measure.is_shared_evenly else self.amounts
        return self.runs if measure.aggregate in ("count", "sum_boolean", "average") else None


WHOLE = Weights()


def times(value: pl.Expr, weight: pl.Expr | None) -> pl.Expr:
    return value if weight is None else value * weight


def known_sum(values: pl.Expr) -> pl.Expr:
    """NULL if no value is known, where polars would give 0."""
    return pl.when(values.count() > 0).then(values.sum())


def distinct_count(values: pl.Expr) -> pl.Expr:
    """NULL is no value, where polars would count it as one."""
    return (values.n_unique() - values.is_null().any()).cast(pl.Int64)


def summary(
    rows: pl.LazyFrame,
    keys: Sequence[str],
    metrics: Collection[Metric],
    weights: Weights = WHOLE,
    runs: pl.LazyFrame | None = None,
    **more: pl.Expr,
) -> pl.DataFrame:
    """A row for each set of keys, with a column for each metric, and for each of `more` aggregates.

    Percentiles are of `runs`, if the rows are already summed.
    """
    measures, rows = measures_of(metrics), counted(rows, metrics)
    ids = {GROUP_ID: pl.first(GROUP_ID)} if GROUP_ID in rows.collect_schema() else {}
    sums = totals(rows, keys, measures, weights, **more, **ids)
    if ranked := [each for each in measures if each.percentile is not None]:
        runs = rows if runs is None else counted(runs, metrics)
        by = identifying(keys, sums, runs)
        sums = joined(sums, percentiles(runs, by, {each: _value(each, runs) for each in ranked}), by)
    return sums.select(*keys, *(formula(each, weights) for each in metrics), *more)


def counted(rows: pl.LazyFrame, metrics: Collection[Metric]) -> pl.LazyFrame:
    """The rows that meet the metrics' condition. A scan that gives totals or values has seen to that."""
    is_chosen = any(name.startswith((TOTAL_OF, VALUE_OF)) for name in rows.collect_schema())
    return rows if is_chosen or not (condition := condition_of(metrics)) else rows.filter(expression(condition))


def identifying(keys: Sequence[str], groups: pl.DataFrame, rows: pl.LazyFrame) -> list[str]:
    """The fewest columns that give each of the rows its group."""
    has_ids = GROUP_ID in groups.columns and GROUP_ID in rows.collect_schema()
    return [GROUP_ID] if has_ids and groups[GROUP_ID].is_unique().all() else list(keys)


def totals(
    rows: pl.LazyFrame, keys: Sequence[str], measures: Sequence[Measure], weights: Weights = WHOLE, **more: pl.Expr
) -> pl.DataFrame:
    """A row for each set of keys, with a column for each measure but percentiles."""
    merged = {each.name: _merged(each) for each in measures if partials_of(each)}
    return grouped(weighed(rows, measures, weights), keys, **merged, **more)


def weighed(rows: pl.LazyFrame, measures: Iterable[Measure], weights: Weights = WHOLE) -> pl.LazyFrame:
    """With the weighted partials of the measures. Where no scan has summed them, each row is its own partial."""
    partials = {each: weights.of_measure(measure) for measure in measures for each in partials_of(measure)}
    present = rows.collect_schema()
    rows = rows.with_columns(expression(x.expr).alias(x.column) for x in partials if x.column not in present)
    kinds = rows.collect_schema()
    return rows.with_columns(
        times(pl.col(each.column).cast(pl.Int64) if kinds[each.column].is_integer() else pl.col(each.column), weight)
        for each, weight in partials.items()
        if each.merged_by == "sum"
    )


def grouped(rows: pl.LazyFrame, keys: Sequence[str], /, **aggregates: pl.Expr) -> pl.DataFrame:
    """With no keys there is one row, unless there are none to add up. Sums stream, in memory for the keys alone."""
    groups = by_keys(rows, keys).agg(**aggregates, _rows=pl.len())
    return groups.filter(pl.col("_rows") > 0).select(*keys, *aggregates).collect(engine="streaming")


def formula(metric: Metric, weights: Weights = WHOLE) -> pl.Expr:
    """The metric, from the totals of its measures. Shares of runs are rounded, so that three thirds make one."""
    value, (first, *_) = expression(metric.formula).alias(metric.column), metric.measures
    is_count = metric.formula == first.name and first.aggregate in ("sum", "sum_boolean", "count")
    return value.round(6) if is_count and weights.runs is not None else value


@cache
def expression(text: str) -> pl.Expr:
    """The catalogue writes its expressions as dbt wants them, and polars reads that dialect itself."""
    return pl.sql_expr(text)


def joined(left: pl.DataFrame, right: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """Each row of `left`, with the columns of the row of `right` that has its keys."""
    if not keys:
        return left.join(right if right.height else right.clear(1), how="cross")
    return left.join(right, on=keys, how="left", nulls_equal=True)


def _merged(measure: Measure) -> pl.Expr:
    first, *others = (pl.col(each.column) for each in partials_of(measure))
    match measure.aggregate:
        case "sum":
            return known_sum(first)
        case "average":
            return (first.sum() / others[0].sum()).fill_nan(None)
        case "count_distinct":
            return sum((each.sum() for each in others), distinct_count(first))
        case "max":
            return first.max()
        case "min":
            return first.min()
    return first.sum()


def _value(measure: Measure, runs: pl.LazyFrame) -> pl.Expr:
    name = value_column(measure.expr)
    return pl.col(name) if name in runs.collect_schema() else expression(measure.expr)
