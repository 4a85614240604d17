"""Exact percentiles. They must keep all of their values, but keep no NULLs, and each group's keys only once a batch."""

from collections.abc import Mapping, Sequence

import polars as pl

from jobmart.helpers.selection import by_keys
from jobmart.store.catalogue import Measure

BATCH_ROWS = 250_000
_VALUES_AT_ONCE = 4_000_000


def percentiles(runs: pl.LazyFrame, keys: Sequence[str], values: Mapping[Measure, pl.Expr]) -> pl.DataFrame:
    """The keys, and each percentile of its values. A group with no value at all may be left out."""
    columns = {each.expr: value for each, value in values.items()}
    rows = runs.select(*keys, **columns)
    lists: dict[str, list[pl.DataFrame]] = {name: [] for name in columns}
    _gather(rows.clear().collect(), keys, lists)
    for batch in rows.collect_batches(chunk_size=BATCH_ROWS, maintain_order=False):
        _gather(batch, keys, lists)
    by = keys or ["_everything"]
    figures = [_figures(lists.pop(name), by, [each for each in values if each.expr == name]) for name in columns]
    merged = pl.concat(figures, how="diagonal").group_by(by).agg(pl.all().max())
    return merged.select(*keys, *(each.name for each in values))


def _gather(batch: pl.DataFrame, keys: Sequence[str], lists: Mapping[str, list[pl.DataFrame]]) -> None:
    # A figure that a scheduler never logs is all NULL, and sorting that into groups would take as long as any.
    known = [name for name in lists if batch[name].count() or batch.is_empty()]
    groups = by_keys(batch.lazy(), keys).agg(known).collect(engine="in-memory")
    for name in known:
        values = pl.col(name).list.drop_nulls() if batch[name].has_nulls() else pl.col(name)
        lists[name].append(groups.select(pl.exclude(known), values=values))


def _figures(batches: list[pl.DataFrame], keys: Sequence[str], measures: Sequence[Measure]) -> pl.DataFrame:
    """A group's lists are copied to make one, so groups are taken a portion at a time."""
    lists = pl.concat(batches, rechunk=False)
    portions = int(lists["values"].list.len().cast(pl.Int64).sum()) // _VALUES_AT_ONCE + 1
    lists = lists.with_columns(portion=pl.struct(keys).hash() % portions)
    # That of a list is faster than that of a group.
    figures = {x.name: pl.col("values").list.agg(pl.element().quantile(x.percentile or 0, "linear")) for x in measures}
    return pl.concat(
        lists.filter(portion=portion)
        .group_by(keys)
        .agg(pl.col("values").explode(empty_as_null=False))
        .select(*keys, **figures)
        for portion in range(portions)
    )
