"""How much a cluster or one of its queues can hold."""

import re

from jobmart_loaders.site_files.checks import no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import HARDWARE, PEOPLE, TIME, WORK

CAPACITY = Kind(
    name="capacity",
    columns={
        "cluster": "text",
        "queue": "text",
        "start_date": "date",
        "end_date": "date",
        "cores": "count",
        "gpus": "amount",
        "memory_gib": "amount",
    },
    required=frozenset({"cluster", "start_date", "cores"}),
    unlikely_headings=frozenset({"rule"}),
    examples=("north,,2024-01-01,,4096,32,16384", "north,gpu,2024-01-01,,512,32,2048"),
    checks=(no_overlap("capacity", per=("cluster", "queue")),),  # Even equal rows, which may be meant to add up.
    adds_up=True,
    narrowed_by=(TIME, WORK, PEOPLE, HARDWARE),
    describes_hardware=lambda row, cell: bool(re.fullmatch(r"[\d., ]+", cell)),  # Such as a count of its nodes.
)
