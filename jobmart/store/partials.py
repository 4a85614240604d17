"""The parts of a measure that add up in steps: by dbt for each day, by DuckDB in a scan, and last by polars."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from jobmart.store.catalogue import Measure

GROUP_ID = "group's id"
"""A hash of the keys of an answer's row. polars sorts rows into groups twice as fast by this as by names."""
TOTAL_OF, VALUE_OF = "total of ", "value of "


@dataclass(frozen=True)
class Partial:
    name: str
    """Also its column in a mart of daily totals."""
    expr: str
    """Its value for one row."""
    merged_by: Literal["sum", "min", "max", "keeping"]

    @property
    def column(self) -> str:
        """Where a scan puts it."""
        return TOTAL_OF + self.name


def partials_of(measure: Measure) -> list[Partial]:
    """A percentile has none: it needs every value."""
    name, expr = measure.name, measure.expr
    is_known = f"({expr}) is not null"
    match measure.aggregate:
        case "sum" | "min" | "max":
            return [Partial(name, expr, measure.aggregate)]
        case "sum_boolean":
            return [_count(name, expr)]
        case "count":
            return [_count(name, is_known)]
        case "average":
            return [Partial(f"{name}_sum", expr, "sum"), _count(f"{name}_count", is_known)]
        case "count_distinct" if measure.is_unique_if:
            return [
                Partial(name, f"case when {measure.is_unique_if} then null else {expr} end", "keeping"),
                _count(f"{name}_unique", f"({measure.is_unique_if}) and {is_known}"),
            ]
        case "count_distinct":
            return [Partial(name, expr, "keeping")]
    return []


def all_partials(measures: Iterable[Measure]) -> list[Partial]:
    return list(dict.fromkeys(each for measure in measures for each in partials_of(measure)))


def value_column(expr: str) -> str:
    """Where a scan puts the value of which percentiles are taken."""
    return VALUE_OF + expr


def _count(name: str, condition: str) -> Partial:
    return Partial(name, f"case when {condition} then 1 else 0 end", "sum")
