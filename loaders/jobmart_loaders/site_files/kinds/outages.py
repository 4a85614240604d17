"""When all or part of a cluster was down."""

from collections.abc import Sequence

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.declaration import Kind, Row
from jobmart_loaders.site_files.topics import HARDWARE, PEOPLE, WORK


def _check_gpus(rows: Sequence[Row]) -> None:
    for row in rows:
        if row.values["gpus"] and row.values["cores"] is None:
            raise UnreadableError(
                "it names GPUs, but with no number of cores everything is down. Write 0 cores, or leave gpus empty.",
                row.line_number,
            )


OUTAGES = Kind(
    name="outages",
    columns={"cluster": "text", "start_time": "time", "end_time": "time", "cores": "count", "gpus": "amount"},
    required=frozenset({"cluster", "start_time", "end_time"}),
    examples=("north,2024-03-12 08:00,2024-03-12 20:00,,",),
    checks=(_check_gpus,),
    words_for_empty={"cores": "all"},
    adds_up=True,
    narrowed_by=(WORK, PEOPLE, HARDWARE),
    describes_hardware=lambda row, cell: row.values["cores"] is not None,  # It says where those cores are.
)
