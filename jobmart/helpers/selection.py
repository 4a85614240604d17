"""The options that all helpers share, and the rows that they select."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Self

import polars as pl
from polars.lazyframe.group_by import LazyGroupBy

from jobmart.errors import ArgumentError, one_of
from jobmart.helpers.conditions import OPERATORS, Comparison, conditions_of, is_among, listed, split_names
from jobmart.helpers.layout import Layout, heading_of
from jobmart.months import last_day_of, month_of
from jobmart.store.catalogue import (
    TOP_LEVEL,
    Measure,
    Metric,
    as_listed,
    catalogue,
    condition_of,
    is_payer,
    measure_column,
    measures_of,
)
from jobmart.store.names import StoredNames
from jobmart.store.scan import Scan

SITE = "site"
"""The grouping that only a lake has."""


@dataclass(frozen=True)
class Selection:
    by: Sequence[str] = ()
    period: str | None = None
    start: date | None = None
    end: date | None = None
    where: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """The values that each name may have."""
    comparisons: Sequence[Comparison] = ()
    layout: Layout = field(default_factory=Layout)

    @classmethod
    def of(
        cls,
        by: object,
        period: str | None,
        start: object,
        end: object,
        where: object,
        month: date | str | None = None,
        **layout: Any,
    ) -> Self:
        """From the arguments as a user gives them."""
        first, last = day_of(start, "start"), day_of(end, "end")
        if month is not None:
            if first or last:
                raise ArgumentError("month sets both start and end, so it cannot go with either.")
            first, last = month_of(month), last_day_of(month_of(month))
        if first and last and first > last:
            raise ArgumentError(f"start ({first}) is after end ({last}).")
        names = split_names(by)
        if "host" in names and "cluster" not in names:  # Two clusters can each have a node001.
            names.append("cluster")
        period = None if period is None or period.lower() == "all" else period.lower()
        return cls(names, period, first, last, *conditions_of(where), Layout.of(**layout))

    def check(self, groupings: Collection[str], periods: Collection[str], measures: Collection[str] = ()) -> None:
        """`measures` are those of a run that `where` may name."""
        for name in self.filtered.difference(groupings, measures).intersection(catalogue().run_measures):
            raise ArgumentError(
                f"where cannot be {name!r} here, because these figures are not kept for each run. "
                "`usage` and `charges --runs` take it."
            )
        filters = dict.fromkeys([*groupings, *measures])
        for argument, names, choices in (("by", self.by, groupings), ("where", sorted(self.filtered), filters)):
            for name in names:
                one_of(as_listed(name) if TOP_LEVEL in groupings else name, choices, argument)
        if self.period:
            one_of(self.period, [*periods, "all"], "period")

    @property
    def filtered(self) -> set[str]:
        return {*self.where, *(each.name for each in self.comparisons)}

    @property
    def names(self) -> set[str]:
        """What is grouped or filtered by."""
        return {*self.by, *self.filtered}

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
        splitting = self.filtered.intersection({*self.payers, "host"}).difference(self.by)
        return any(len(self.where.get(name, ())) != 1 for name in splitting)

    def as_stored(self, names: StoredNames, clusters: object = None) -> Self:
        """With each name spelt as it is stored, and narrowed to the clusters unless they are None."""

        def stored(name: str, values: Sequence[object]) -> list[object]:
            spellings = names.spellings(name, [str(each) for each in values if each is not None])
            return [*values] if spellings is None else [*spellings, *[None] * (None in values)]

        narrower = [] if clusters is None else [("cluster", stored("cluster", listed(clusters)))]
        comparisons = []
        for each in self.comparisons:
            if each.sign == "!=":
                comparisons += [replace(each, value=value) for value in stored(each.name, [each.value])]
            elif labels := names.buckets(each.name):
                edge = labels.index(str(stored(each.name, [each.value])[0]))
                narrower.append((each.name, [x for at, x in enumerate(labels) if OPERATORS[each.sign](at, edge)]))
            else:
                comparisons.append(each)
        if names.unknown:  # Who was meant to be left out would be counted.
            raise ArgumentError(str(names.unknown[0]))
        where = {name: stored(name, values) for name, values in self.where.items()}
        for name, values in narrower:
            where[name] = [each for each in values if each in where.get(name, values)]
        return replace(self, where=where, comparisons=comparisons)

    def only(self, *names: str) -> Self:
        """The same days and periods, grouped and filtered by no other names than these."""
        return replace(
            self,
            by=[name for name in self.by if name in names],
            where={name: values for name, values in self.where.items() if name in names},
            comparisons=[each for each in self.comparisons if each.name in names],
        )

    def of_clusters(self) -> Self:
        """For a mart that knows no more than days and clusters."""
        return self.only("cluster")

    def scan(self, model: str, **more: Any) -> Scan:
        return Scan(model, self.names, self.period, **more)

    def summed(self, model: str, measures: Collection[Measure], **more: Any) -> Scan:
        return self.scan(model, start=self.start, end=self.end, totals=measures, **more)

    def scans_for(self, model: str, metrics: Collection[Metric]) -> dict[str, Scan]:
        """`sums`, from the daily totals where they have the groupings, and `runs` if there are percentiles."""
        own, measures = catalogue().models[model], measures_of(metrics)
        ranked = [each for each in measures if each.percentile is not None]
        shared = {"condition": condition_of(metrics), "keys": self.keys * bool(ranked)}
        scans = {"sums": self.summed(model, measures, marts=own.smallest_first, **shared)}
        if ranked:
            scans["runs"] = self.scan(model, start=self.start, end=self.end, ranked=ranked, **shared)
        return scans

    def asked(self, metrics: Mapping[str, Metric], *always: str) -> list[Metric]:
        """Those that `columns` and `sort` leave to be worked out. A name that is none is for the layout to refuse."""
        named = {*self.layout.names, *always} - set(self.keys)
        chosen = [each for name, each in metrics.items() if {name, heading_of(name)} & named]
        is_known = named <= {spelling for each in chosen for spelling in (each.column, heading_of(each.column))}
        return chosen if self.layout.columns and is_known else list(metrics.values())

    def rows(self, frame: pl.LazyFrame) -> pl.LazyFrame:
        """The chosen rows of a scan."""
        schema = frame.collect_schema()
        columns = {name: measure_column(name) if measure_column(name) in schema else name for name in self.filtered}
        matches = [is_among(name, columns[name], schema[columns[name]], values) for name, values in self.where.items()]
        matches += [each.on(columns[each.name], schema[columns[each.name]]) for each in self.comparisons]
        return frame.filter(*self.between(pl.col("day")), *matches, True)

    def between(self, day: pl.Expr) -> list[pl.Expr]:
        return [*([day >= self.start] if self.start else []), *([day <= self.end] if self.end else [])]

    def sorted(self, frame: pl.DataFrame, *largest_first: str) -> pl.DataFrame:
        """By period, and within each by these columns."""
        columns = [*["period"] * bool(self.period), *largest_first, *self.by]
        descending = [name in largest_first for name in columns]
        return frame.sort(columns, descending=descending, nulls_last=True) if columns else frame


def by_keys(rows: pl.LazyFrame, keys: Sequence[str]) -> LazyGroupBy:
    """With no keys, all rows are one group."""
    return rows.group_by(keys or pl.lit(True).alias("_everything"))


def day_of(value: object, argument: str) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ArgumentError(f"{argument} must be a date such as 2024-03-31, not {value!r}.") from None
