"""What an hour of each resource costs."""

from functools import partial

from jobmart_loaders.site_files.billed import first_lost_price
from jobmart_loaders.site_files.checks import no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import HARDWARE, PEOPLE, TARIFF, TIME, WORK

_PRICES = ("core_hour", "gpu_hour", "memory_gib_hour")

RATES = Kind(
    name="rates",
    columns={
        "cluster": "text",
        "queue": "text",
        "start_date": "date",
        "end_date": "date",
        **dict.fromkeys(_PRICES, "price"),
    },
    required=frozenset({"cluster", "start_date", "core_hour"}),
    examples=("north,,2024-01-01,,0.02,0.60,",),
    checks=(no_overlap("rates", per=("cluster", "queue"), unless_equal=_PRICES),),
    narrowed_by=(TIME, WORK, PEOPLE, HARDWARE, TARIFF),
    may_mark_exceptions=True,
    loss=partial(first_lost_price, _PRICES),
)
