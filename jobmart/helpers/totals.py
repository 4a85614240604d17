"""Work out the catalogue's metrics on a frame."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from jobmart.helpers.percentiles import BATCH_ROWS, OF_LISTS, Gathered
from jobmart.helpers.selection import Selection, by_keys
from jobmart.store.catalogue import Measure, Metric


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
    rows: pl.LazyFrame, keys: Sequence[str], metrics: Collection[Metric], weights: Weights = WHOLE, **more: pl.Expr
) -> pl.DataFrame:
    """A row for each set of keys, with a column for each metric, and for each of `more` aggregates."""
    (condition,) = {each.condition for each in metrics}
    rows = rows.filter(expression(condition)) if condition else rows
    sums = totals(rows, keys, [measure for each in metrics for measure in each.measures], weights, **more)
    return sums.select(*keys, *(formula(each, weights) for each in metrics), *more)


def totals(
    rows: pl.LazyFrame, keys: Sequence[str], measures: Sequence[Measure], weights: Weights = WHOLE, **more: pl.Expr
) -> pl.DataFrame:
    """A row for each set of keys, with a column for each measure."""
    ranked = {each.expr: expression(each.expr) for each in measures if each.percentile is not None}
    listed, summed = list[Measure](), list[Measure]()
    for each in dict.fromkeys(measures):
        is_of_lists = each.expr in ranked and each.aggregate in OF_LISTS and weights.of_measure(each) is None
        (listed if is_of_lists or each.percentile is not None else summed).append(each)
    kinds = rows.select(expression(each.expr).alias(each.name) for each in summed).collect_schema()
    aggregates = {each.name: _aggregate(each, kinds[each.name], weights.of_measure(each)) for each in summed} | more
    if not ranked:
        return grouped(rows, keys, **aggregates)
    rows = rows.cache()  # So that the sums and the percentiles share one pass.
    values = rows.select(*keys, **ranked)
    gathered = Gathered(keys, values.collect_schema())
    gathering = values.sink_batches(gathered.take, chunk_size=BATCH_ROWS, lazy=True)
    sums, _ = pl.collect_all([_grouped(rows, keys, aggregates), gathering], engine="streaming")
    return joined(sums, gathered.figures(listed), keys)


def grouped(rows: pl.LazyFrame, keys: Sequence[str], /, **aggregates: pl.Expr) -> pl.DataFrame:
    """With no keys there is one row, unless there are none to add up. Sums stream, in memory for the keys alone."""
    return _grouped(rows, keys, aggregates).collect(engine="streaming")


def _grouped(rows: pl.LazyFrame, keys: Sequence[str], aggregates: Mapping[str, pl.Expr]) -> pl.LazyFrame:
    groups = by_keys(rows, keys).agg(**aggregates, _rows=pl.len())
    return groups.filter(pl.col("_rows") > 0).select(*keys, *aggregates)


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


def _aggregate(measure: Measure, kind: pl.DataType, weight: pl.Expr | None) -> pl.Expr:
    value = expression(measure.expr)
    match measure.aggregate:
        case "sum" if kind.is_integer():
            return _count(known_sum(times(value.cast(pl.Int64), weight)), weight)
        case "sum":
            return known_sum(times(value, weight))
        case "sum_boolean":
            return _count(times(value, weight).sum(), weight)
        case "count":
            return _count(times(value.is_not_null(), weight).sum(), weight)
        case "count_distinct":
            return distinct_count(value)
        case "average" if weight is not None:
            return ((value * weight).sum() / (value.is_not_null() * weight).sum()).fill_nan(None)
        case "average":
            return value.mean()
        case "max":
            return value.max()
        case "min":
            return value.min()
    raise NotImplementedError(f"{measure.name} has the aggregate {measure.aggregate}")


def _count(total: pl.Expr, weight: pl.Expr | None) -> pl.Expr:
    return total.cast(pl.Int64) if weight is None else total
