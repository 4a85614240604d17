"""The metrics and groupings that the marts declare in their `*.semantic.yml` files, in dbt's own syntax."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import yaml

from jobmart.store.columns import meta_of
from jobmart.store.project_folder import PROJECT

_QUOTED_NAME = re.compile(r"'(?:\w+__)?(\w+)'")
"""The name in ref('fct_job_run'), or in Dimension('attempt__is_tried')."""
_LARGER_UNITS = {"_seconds": ("_hours", 3600), "_bytes": ("_gib", 2**30)}
_OF_RUNS = ("runs", "memberships", "departments", "hosts")
_LEVEL = re.compile(r"level_([1-9]\d{0,2})")
TOP_LEVEL = "level_1"
"""Among groupings, it stands for all levels of the hierarchy."""


@dataclass(frozen=True)
class Grouping:
    name: str
    column: str
    description: str
    otherwise: str | None
    """A column of the run to use where this one is NULL."""


@dataclass(frozen=True)
class Measure:
    name: str
    model: str
    aggregate: str
    expr: str
    percentile: float | None = None
    is_shared_evenly: bool = False
    """Whether a run's hosts take equal parts of it, however many cores each gave."""
    is_unique_if: str | None = None
    """For a count of distinct values, a condition under which no other run has this one's, so it need not be kept."""


@dataclass(frozen=True)
class Metric:
    name: str
    column: str
    """Its name in a helper's answer. Two helpers can each have a `runs`, but a metric's own name is unique."""
    description: str
    measures: tuple[Measure, ...]
    formula: str
    """An expression on the totals of its measures."""
    condition: str | None = None
    """An expression that a row must meet to count."""
    label: str = ""


@dataclass(frozen=True)
class Model:
    name: str
    mart: str
    description: str
    day: str | None
    """An expression for the day to which a row is booked."""
    groupings: Mapping[str, Grouping]
    is_of_runs: bool
    meta: Mapping[str, Any]

    @property
    def smallest_first(self) -> list[str]:
        """Its mart, after those in which dbt has summed it by day."""
        return [
            *(self.meta[key] for key in ("summed_in", "summed_by_host_in", "totals_in") if key in self.meta),
            self.mart,
        ]


@dataclass(frozen=True)
class Catalogue:
    models: Mapping[str, Model]
    metrics: Mapping[str, Mapping[str, Metric]]
    """For each file, such as `usage`, its metrics by their column."""

    def groupings(self, model: str) -> dict[str, Grouping]:
        """A mart with a row for each run, or each part of one, has those of the run, its payers and its hosts."""
        found: dict[str, Grouping] = {}
        own = self.models[model]
        for name in _OF_RUNS if own.is_of_runs else (model, *["departments"] * own.meta.get("has_levels", False)):
            found |= {key: each for key, each in self.models[name].groupings.items() if key not in found}
        return found

    @cached_property
    def run_measures(self) -> dict[str, str]:
        """What `where` can ask of a whole run, as expressions on fct_run_measure. Seconds are also there as hours."""
        found = {}
        for column in self.models["runs"].meta["measures"]:
            found[column] = column
            for unit, (larger, size) in _LARGER_UNITS.items():
                if column.endswith(unit):
                    found[column.removesuffix(unit) + larger] = f"{column} / cast({size} as double)"
        return found


def measures_of(metrics: Iterable[Metric]) -> list[Measure]:
    return list(dict.fromkeys(measure for each in metrics for measure in each.measures))


def condition_of(metrics: Iterable[Metric]) -> str | None:
    """The metrics of one helper share theirs."""
    (condition,) = {each.condition for each in metrics}
    return condition


def measure_column(name: str) -> str:
    """Where a scan puts a run's measure. The mart's own column of that name may hold only one day's part of it."""
    return f"run's {name}"


def level_of(name: str) -> int | None:
    match = _LEVEL.fullmatch(name)
    return int(match[1]) if match else None


def is_payer(name: str) -> bool:
    """Whether a run can be shared among several values of this grouping, by the membership file."""
    return name in ("department", "pi") or level_of(name) is not None


def as_listed(name: str) -> str:
    return TOP_LEVEL if level_of(name) else name


@cache
def catalogue() -> Catalogue:
    files = {
        path.name.removesuffix(".semantic.yml"): yaml.load(path.read_bytes(), yaml.CSafeLoader)
        for path in sorted((PROJECT / "models/marts").glob("*/*.semantic.yml"))
    }
    return Catalogue(
        {model["name"]: _model(model) for file in files.values() for model in file["semantic_models"]},
        {name: _metrics(file) for name, file in files.items() if "metrics" in file},
    )


def _model(model: Mapping[str, Any]) -> Model:
    groupings = {
        each["name"]: Grouping(each["name"], _expr(each), each["description"], meta_of(each).get("otherwise"))
        for each in model["dimensions"]
        if each["type"] == "categorical" and not meta_of(each).get("is_filter")
    }
    time = model.get("defaults", {}).get("agg_time_dimension")
    day = next((_expr(each) for each in model["dimensions"] if each["name"] == time), None)
    is_of_runs = any(each["name"] == "run" for each in model["entities"])
    mart = _QUOTED_NAME.findall(model["model"])[0]
    return Model(model["name"], mart, model["description"], day, groupings, is_of_runs, meta_of(model))


def _metrics(file: Mapping[str, Any]) -> dict[str, Metric]:
    measures = {
        each["name"]: Measure(
            each["name"],
            model["name"],
            each["agg"],
            _expr(each),
            0.5 if each["agg"] == "median" else each.get("agg_params", {}).get("percentile"),
            meta_of(each).get("shared_evenly", False),
            meta_of(each).get("is_unique_if"),
        )
        for model in file["semantic_models"]
        for each in model.get("measures", ())
    }
    conditions = {each["name"]: _expr(each) for model in file["semantic_models"] for each in model["dimensions"]}
    metrics = {}
    for each in file["metrics"]:
        formula, inputs = _formula(each["type"], each["type_params"])
        condition = conditions[_QUOTED_NAME.findall(each["filter"])[0]] if "filter" in each else None
        column = meta_of(each).get("column", each["name"])
        own = tuple(measures[name] for name in inputs)
        metrics[column] = Metric(each["name"], column, each["description"], own, formula, condition, each["label"])
    return metrics


def _formula(kind: str, given: Mapping[str, Any]) -> tuple[str, list[str]]:
    if kind == "simple":
        return given["measure"], [given["measure"]]
    if kind == "ratio":
        part, whole = given["numerator"], given["denominator"]
        return f"cast({part} as double) / nullif({whole}, 0)", [part, whole]
    return given["expr"], given["metrics"]


def _expr(entry: Mapping[str, Any]) -> str:
    return str(entry.get("expr", entry["name"]))
