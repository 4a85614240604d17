"""The demo's clusters, and the step from a cluster to its log files."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import islice, takewhile
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from jobmart.demo import (
    hpcpack_writer,
    htcondor_writer,
    lsf_writer,
    pbs_writer,
    sge_writer,
    slurm_writer,
    swf_writer,
    yarn_writer,
)
from jobmart.demo.simulation import Event, Totals, simulate
from jobmart.demo.workload import Cluster, submissions

ZONE = ZoneInfo("America/New_York")
START = datetime(2024, 1, 1, tzinfo=ZONE)
"""Of a simulation of some days."""
HISTORY_START = datetime(2023, 1, 1, tzinfo=ZONE)
HISTORY_DAYS = 731


def _days(year: int, month: int, day: int, count: int = 1) -> tuple[int, int]:
    start = datetime(year, month, day, tzinfo=ZONE)
    return int(start.timestamp()), int((start + timedelta(count)).timestamp())


CLUSTERS = (
    Cluster(
        "alder", "sge", 16, 16, gpu_nodes=1, users=50, demand=1.1, mean_hours=22, start_seconds=900, longest_queue=12,
        bad_node="node007",
    ),
    Cluster(
        "birch", "pbs-pro", 14, 32, gpu_nodes=4, users=60, demand=1.2, mean_hours=36, start_seconds=1800,
        longest_queue=12, maintenance=(_days(2023, 9, 12), _days(2024, 3, 12), _days(2024, 9, 10)),
        lost_logs=_days(2024, 8, 12, 5),
    ),
    Cluster("cedar", "torque", 10, 12, users=20, demand=0.55, mean_hours=18, start_seconds=180, longest_queue=10),
    Cluster("douglas", "hpcpack", 8, 16, users=15, demand=0.7, mean_hours=20, start_seconds=240, longest_queue=10),
    Cluster(
        "elm", "yarn", 8, 16, gpu_nodes=1, users=25, demand=0.7, mean_hours=18, start_seconds=120, longest_queue=10,
        requeues=False,
    ),
    Cluster(
        "fir", "slurm", 12, 64, gpu_nodes=2, users=60, demand=1.3, mean_hours=36, start_seconds=4500, longest_queue=12,
        opens=datetime(2023, 7, 1, tzinfo=ZONE),
    ),
    Cluster("ginkgo", "lsf", 8, 16, users=20, demand=0.85, mean_hours=20, start_seconds=400, longest_queue=10),
)  # fmt: skip

WRITERS = {
    "sge": sge_writer.WRITER,
    "pbs-pro": pbs_writer.WRITER,
    "torque": pbs_writer.WRITER,
    "hpcpack": hpcpack_writer.WRITER,
    "yarn": yarn_writer.WRITER,
    "slurm": slurm_writer.WRITER,
    "lsf": lsf_writer.WRITER,
    "htcondor": htcondor_writer.WRITER,
    "swf": swf_writer.WRITER,
}


def first_day_of(cluster: Cluster, start: datetime) -> datetime:
    return max(start, cluster.opens or start)


def write_logs(
    cluster: Cluster,
    folder: Path,
    *,
    seed: int,
    start: datetime = START,
    days: int | None = None,
    jobs: int | None = None,
    watch: Callable[[Iterable[Event]], Iterable[Event]] = iter,
) -> Totals:
    """Simulate for some days or until some number of jobs has been submitted and has left."""
    random = Random(f"{seed} {cluster.name}")
    submitted = islice(submissions(cluster, first_day_of(cluster, start), random), jobs)
    events: Iterable[Event] = simulate(cluster, submitted, random)
    if days is not None:
        end = (start + timedelta(days)).timestamp()
        events = takewhile(lambda event: event.time < end, events)
    lost = range(*cluster.lost_logs)
    events = (event for event in events if event.time not in lost)
    totals = Totals()
    folder.mkdir(parents=True, exist_ok=True)
    WRITERS[cluster.dialect].write(cluster, watch(totals.watch(events)), folder, ZONE)
    return totals
