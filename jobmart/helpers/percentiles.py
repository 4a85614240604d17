"""Exact percentiles. They must keep all of their values, but keep no NULLs, and each group's keys only once a batch."""

from collections.abc import Callable, Iterable, Sequence

import polars as pl

from jobmart.helpers.selection import by_keys
from jobmart.store.catalogue import Measure

BATCH_ROWS = 500_000
OF_LISTS: dict[str, Callable[[pl.Expr], pl.Expr]] = {
    "count": lambda values: values.list.len().cast(pl.Int64),
    "average": lambda values: values.list.mean(),
    "max": lambda values: values.list.max(),
}
"""Where a column's values are kept anyway, these cost next to nothing."""


class Gathered:
    """Takes batches of rows, and keeps each group's values of each other column as lists."""

    def __init__(self, keys: Sequence[str], schema: pl.Schema) -> None:
        self._keys = list(keys)
        self._values = [name for name in schema if name not in keys]
        self._lists: list[pl.DataFrame] = []
        self.take(pl.DataFrame(schema=schema))

    def take(self, batch: pl.DataFrame) -> None:
        # A figure that a scheduler never logs is all NULL, and sorting that into groups would take as long as any.
        unknown = [name for name in self._values if batch[name].null_count() == batch.height]
        known = [name for name in self._values if name not in unknown]
        lists = by_keys(batch.lazy(), self._keys).agg(known)
        lists = lists.with_columns(
            *(pl.col(name).list.drop_nulls() for name in known if batch[name].has_nulls()),
            *(pl.lit([], pl.List(batch.schema[name])).alias(name) for name in unknown),
        )
        self._lists.append(lists.select(*self._keys, *self._values).collect(engine="in-memory"))

    def figures(self, measures: Iterable[Measure]) -> pl.DataFrame:
        """The keys, and each measure of the column that is named as its `expr`."""
        lists = by_keys(pl.concat(self._lists, rechunk=False).lazy(), self._keys)
        whole = lists.agg(pl.col(self._values).explode(empty_as_null=False))
        return whole.select(*self._keys, **{x.name: _of_list(x) for x in measures}).collect(engine="in-memory")


def _of_list(measure: Measure) -> pl.Expr:
    values = pl.col(measure.expr)
    if measure.percentile is None:
        return OF_LISTS[measure.aggregate](values)
    return values.list.agg(pl.element().quantile(measure.percentile, "linear"))  # Faster than that of a group.
