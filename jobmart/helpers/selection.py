"""The options that all helpers share, and the rows that they select."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import reduce
from operator import or_
from typing import Any, Self

import polars as pl
from polars.lazyframe.group_by import LazyGroupBy

from jobmart.errors import ArgumentError, one_of
from jobmart.store.catalogue import TOP_LEVEL, as_listed, is_payer
from jobmart.store.scan_query import Scan

_MOST_PUSHED_DOWN = 64


@dataclass(frozen=True)
class Selection:
    by: Sequence[str] = ()
    period: str | None = None
    start: date | None = None
    end: date | None = None
    where: Mapping[str, Sequence[object]] = field(default_factory=dict)

    @classmethod
    def of(cls, by: object, period: str | None, start: object, end: object, where: Mapping[str, object]) -> Self:
        """From the arguments as a user gives them."""
        first, last = day_of(start, "start"), day_of(end, "end")
        if first and last and first > last:
            raise ArgumentError(f"start ({first}) is after end ({last}).")
        names = split_names(by)
        if "host" in names and "cluster" not in names:  # Two clusters can each have a node001.
            names.append("cluster")
        filters = {name: listed(value) for name, value in where.items()}
        return cls(names, None if period == "all" else period, first, last, filters)

    def check(self, groupings: Collection[str], periods: Collection[str]) -> None:
        for argument, names in (("by", self.by), ("where", self.where)):
            for name in names:
                one_of(as_listed(name) if TOP_LEVEL in groupings else name, groupings, argument)
        if self.period:
            one_of(self.period, [*periods, "all"], "period")

    @property
    def names(self) -> set[str]:
        """What is grouped or filtered by."""
        return {*self.by, *self.where}

    @property
    def keys(self) -> list[str]:
        """The columns that make a row of the answer."""
        return [*self.by, *["period"] * bool(self.period)]

    @property
    def payers(self) -> set[str]:
        """Those of `names` that share a run out as the membership file says."""
        return set(filter(is_payer, self.names))

    @property
    def is_split(self) -> bool:
        """Whether a run can be in several rows, each with a share of it."""
        return bool(self.payers) or "host" in self.names

    @property
    def joins_parts(self) -> bool:
        """Whether several shares of one run can have the same keys."""
        return any(len(self.where.get(name, ())) > 1 for name in {*self.payers, "host"}.difference(self.by))

    def in_clusters(self, clusters: object, spelling: Callable[[str], str]) -> Self:
        """Narrowed to these, unless they are None, and with each cluster spelt as it is stored."""

        def stored(names: object) -> list[object]:
            return [None if name is None else spelling(str(name)) for name in listed(names)]

        lists = [stored(names) for names in (clusters, self.where.get("cluster")) if names is not None]
        if not lists:
            return self
        return replace(self, where={**self.where, "cluster": [name for name in lists[0] if name in lists[-1]]})

    def of_clusters(self) -> Self:
        """The same days, periods and clusters, for a mart that knows no more than that."""
        where = {name: values for name, values in self.where.items() if name == "cluster"}
        return replace(self, by=[name for name in self.by if name == "cluster"], where=where)

    def scan(self, model: str, **more: Any) -> Scan:
        return Scan(model, self.names, self.period, **more)

    def rows(self, frame: pl.LazyFrame) -> pl.LazyFrame:
        """The chosen rows of a scan."""
        schema = frame.collect_schema()
        matches = [_is_among(name, schema[name], values) for name, values in self.where.items()]
        return frame.filter(*self.between(pl.col("day")), *matches, True)

    def between(self, day: pl.Expr) -> list[pl.Expr]:
        return [*([day >= self.start] if self.start else []), *([day <= self.end] if self.end else [])]

    def sorted(self, frame: pl.DataFrame, *largest_first: str) -> pl.DataFrame:
        columns = [*largest_first, *self.keys]
        descending = [name in largest_first for name in columns]
        return frame.sort(columns, descending=descending, nulls_last=True) if columns else frame


def by_keys(rows: pl.LazyFrame, keys: Sequence[str]) -> LazyGroupBy:
    """With no keys, all rows are one group."""
    return rows.group_by(keys or pl.lit(True).alias("_everything"))


def any_of(conditions: Sequence[pl.Expr]) -> pl.Expr:
    """Unlike `pl.any_horizontal`, this is a filter that DuckDB can take over."""
    return reduce(or_, conditions)


def listed(value: object) -> list[object]:
    return list(value) if isinstance(value, Collection) and not isinstance(value, str) else [value]


def split_names(names: object) -> list[str]:
    texts = [] if names is None else map(str, listed(names))
    return list(dict.fromkeys(name.strip() for text in texts for name in text.split(",") if name.strip()))


def _is_among(name: str, kind: pl.DataType, values: Sequence[object]) -> pl.Expr:
    column, known = pl.col(name), _typed(name, kind, [str(each) for each in values if each is not None])
    # DuckDB takes over comparisons, but not `is_in`. Thousands of them would be too deep for it.
    either = [column == each for each in known] if len(known) <= _MOST_PUSHED_DOWN else [column.is_in(known)]
    either += [column.is_null()] * (None in values)
    return any_of(either) if either else pl.lit(False)


def _typed(name: str, kind: pl.DataType, texts: list[str]) -> list[Any]:
    if kind == pl.String:
        return texts
    from pydantic import TypeAdapter, ValidationError

    try:
        return [TypeAdapter(kind.to_python()).validate_python(text) for text in texts]
    except ValidationError as error:
        (fault,) = error.errors()
        raise ArgumentError(f"where has a value of the wrong kind: {name}={fault['input']}. {fault['msg']}.") from None


def day_of(value: object, argument: str) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ArgumentError(f"{argument} must be a date such as 2024-03-31, not {value!r}.") from None
