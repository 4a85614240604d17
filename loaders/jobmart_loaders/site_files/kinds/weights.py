"""How many service units an hour of a run counts for."""

from collections.abc import Mapping
from typing import Any

from jobmart_loaders.site_files.billed import first_lost_weights
from jobmart_loaders.site_files.checks import crossing_rows, each_row, no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import HARDWARE, MEASURE, PEOPLE, TARIFF, TIME, WORK

_RULES = ("sum", "max", "max_plus_gpus", "logged")
_RESOURCES = ("core", "gpu", "memory_gib", "node")
_AMOUNTS = (*_RESOURCES, "factor", "min_seconds")
_BY_RANK = ("gpu_type", "qos", "queue")


def _fault(row: Mapping[str, Any]) -> str | None:
    rule = row["rule"].lower()
    if rule not in _RULES:
        return f"its rule {row['rule'][:60]!r} is not one of {', '.join(_RULES)}."
    if rule == "logged" and any(row[name] for name in _RESOURCES):
        return "the rule logged takes the scheduler's own figure, so this row's weights would not count."
    if rule != "logged" and all(row[name] is None for name in _RESOURCES):
        return f"it weighs none of {', '.join(_RESOURCES)}. A row takes nothing from another, so repeat the weights."
    return None


WEIGHTS = Kind(
    name="weights",
    columns={
        "cluster": "text",
        **dict.fromkeys(reversed(_BY_RANK), "text"),
        "start_date": "date",
        "end_date": "date",
        "rule": "text",
        **dict.fromkeys(_AMOUNTS, "amount"),
    },
    required=frozenset({"cluster", "start_date", "rule"}),
    examples=("north,,,,2024-01-01,,sum,1,8,0.25,,,", "north,,urgent,,2024-01-01,,sum,1,8,0.25,,2,900"),
    checks=(each_row(_fault), no_overlap("weights", per=("cluster", *_BY_RANK), unless_equal=("rule", *_AMOUNTS))),
    remarks=lambda rows, earlier_rows: crossing_rows(rows, _BY_RANK),
    narrowed_by=(TIME, WORK, PEOPLE, HARDWARE, TARIFF, MEASURE),
    may_mark_exceptions=True,
    loss=first_lost_weights,
)
