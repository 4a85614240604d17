"""The four site files, and what each of their columns holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

ColumnType = Literal["text", "date", "time", "count", "amount", "share"]


@dataclass(frozen=True)
class Kind:
    name: str
    columns: Mapping[str, ColumnType]
    required: frozenset[str]


def _kind(name: str, required: str, **columns: ColumnType) -> Kind:
    return Kind(name, columns, frozenset(required.split()))


KINDS = {
    kind.name: kind
    for kind in (
        _kind(
            "capacity", "cluster start_date cores",
            cluster="text", queue="text", start_date="date", end_date="date",
            cores="count", gpus="amount", memory_gib="amount",
        ),
        _kind(
            "outages", "cluster start_time end_time",
            cluster="text", start_time="time", end_time="time", cores="count", gpus="amount",
        ),
        _kind(
            "membership", "user department",
            user="text", department="text", share="share", start_date="date", end_date="date",
            person="text", cluster="text", account="text", group="text",
        ),
        _kind(
            "rates", "cluster start_date core_hour",
            cluster="text", queue="text", start_date="date", end_date="date",
            core_hour="amount", gpu_hour="amount", memory_gib_hour="amount",
        ),
    )
}  # fmt: skip
PRICES = tuple(name for name in KINDS["rates"].columns if name.endswith("_hour"))
