"""What an hour of each resource costs, and a service unit."""

from functools import partial

from jobmart_loaders.site_files.billed import first_lost_price
from jobmart_loaders.site_files.checks import crossing_rows, no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import HARDWARE, PEOPLE, TARIFF, TIME, WORK

PRICES = ("core_hour", "gpu_hour", "memory_gib_hour", "node_hour", "service_unit")
_BY_RANK = ("account", "gpu_type", "qos", "queue")

RATES = Kind(
    name="rates",
    columns={
        "cluster": "text",
        "queue": "text",
        "start_date": "date",
        "end_date": "date",
        **dict.fromkeys(PRICES, "price"),
        **dict.fromkeys(("qos", "gpu_type", "account"), "text"),
    },
    required=frozenset({"cluster", "start_date", "core_hour"}),
    stand_ins={"core_hour": PRICES[1:]},
    unlikely_headings=frozenset({"rule"}),
    examples=("north,,2024-01-01,,0.02,0.60,,,,,,", "south,,2024-01-01,,,,,,0.015,,,"),
    checks=(no_overlap("rates", per=("cluster", *reversed(_BY_RANK)), unless_equal=PRICES),),
    remarks=lambda rows, earlier_rows: crossing_rows(rows, _BY_RANK),
    narrowed_by=(TIME, WORK, PEOPLE, HARDWARE, TARIFF),
    may_mark_exceptions=True,
    loss=partial(first_lost_price, PRICES),
)
