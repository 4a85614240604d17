"""The demo's clusters, and the step from a cluster to its log files."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import islice, takewhile
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from jobmart.demo import hpcpack_writer, lsf_writer, pbs_writer, sge_writer, slurm_writer, yarn_writer
from jobmart.demo.simulation import Event, Totals, simulate
from jobmart.demo.workload import Cluster, submissions

ZONE = ZoneInfo("America/New_York")
START = datetime(2024, 1, 1, tzinfo=ZONE)

_MAINTENANCE_DAYS = [datetime(2024, month, day, tzinfo=ZONE) for month, day in ((3, 12), (9, 10))]
_MAINTENANCE = tuple((int(day.timestamp()), int(day.timestamp()) + 86400) for day in _MAINTENANCE_DAYS)

CLUSTERS = (
    Cluster("alder", "sge", 16, 16, gpu_nodes=1, users=50, demand=0.72, mean_hours=6, bad_node="node007"),
    Cluster("birch", "pbs-pro", 14, 32, gpu_nodes=4, users=60, demand=0.7, mean_hours=12, maintenance=_MAINTENANCE),
    Cluster("cedar", "torque", 10, 12, users=20, demand=0.45, mean_hours=8),
    Cluster("douglas", "hpcpack", 8, 16, users=15, demand=0.5, mean_hours=10),
    Cluster("elm", "yarn", 8, 16, gpu_nodes=1, users=25, demand=0.5, mean_hours=6, requeues=False),
    Cluster("fir", "slurm", 12, 64, gpu_nodes=2, users=60, demand=0.75, mean_hours=16),
    Cluster("ginkgo", "lsf", 8, 16, users=20, demand=0.5, mean_hours=8),
)

WRITERS = {
    "sge": sge_writer.WRITER,
    "pbs-pro": pbs_writer.WRITER,
    "torque": pbs_writer.WRITER,
    "hpcpack": hpcpack_writer.WRITER,
    "yarn": yarn_writer.WRITER,
    "slurm": slurm_writer.WRITER,
    "lsf": lsf_writer.WRITER,
}


def write_logs(
    cluster: Cluster,
    folder: Path,
    *,
    seed: int,
    days: int | None = None,
    jobs: int | None = None,
    watch: Callable[[Iterable[Event]], Iterable[Event]] = iter,
) -> Totals:
    """Simulate from START, for some days or until some number of jobs has been submitted and has left."""
    random = Random(f"{seed} {cluster.name}")
    events: Iterable[Event] = simulate(cluster, islice(submissions(cluster, START, random), jobs), random)
    if days is not None:
        end = (START + timedelta(days)).timestamp()
        events = takewhile(lambda event: event.time < end, events)
    totals = Totals()
    folder.mkdir(parents=True, exist_ok=True)
    WRITERS[cluster.dialect].write(cluster, watch(totals.watch(events)), folder, ZONE)
    return totals
