"""The demo's clusters, and the step from a cluster to its log files."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import islice, takewhile
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from jobmart.demo.hpcpack_writer import write_hpcpack
from jobmart.demo.lsf_writer import write_lsf
from jobmart.demo.pbs_writer import write_pbs
from jobmart.demo.sge_writer import write_sge
from jobmart.demo.simulation import Event, Totals, simulate
from jobmart.demo.slurm_writer import write_slurm
from jobmart.demo.workload import Cluster, submissions
from jobmart.demo.yarn_writer import write_yarn

ZONE = ZoneInfo("America/New_York")
START = datetime(2024, 1, 1, tzinfo=ZONE)

CLUSTERS = (
    Cluster("alder", "sge", nodes=16, cores_per_node=16, gpu_nodes=1, users=50, demand=0.72, mean_hours=6),
    Cluster("birch", "pbs-pro", nodes=14, cores_per_node=32, gpu_nodes=4, users=60, demand=0.8, mean_hours=12),
    Cluster("cedar", "torque", nodes=10, cores_per_node=12, users=20, demand=0.45, mean_hours=8),
    Cluster("douglas", "hpcpack", nodes=8, cores_per_node=16, users=15, demand=0.5, mean_hours=10),
    Cluster("elm", "yarn", nodes=8, cores_per_node=16, gpu_nodes=1, users=25, demand=0.5, mean_hours=6, requeues=False),
    Cluster("fir", "slurm", nodes=12, cores_per_node=64, gpu_nodes=2, users=60, demand=0.75, mean_hours=16),
    Cluster("ginkgo", "lsf", nodes=8, cores_per_node=16, users=20, demand=0.5, mean_hours=8),
)

WRITERS: dict[str, Callable[[Cluster, Iterable[Event], Path, ZoneInfo], None]] = {
    "sge": write_sge,
    "pbs-pro": write_pbs,
    "torque": write_pbs,
    "hpcpack": write_hpcpack,
    "yarn": write_yarn,
    "slurm": write_slurm,
    "lsf": write_lsf,
}


def write_logs(
    cluster: Cluster, folder: Path, *, seed: int, days: int | None = None, jobs: int | None = None
) -> Totals:
    """Simulate from START, for some days or until some number of jobs has been submitted and has left."""
    random = Random(f"{seed} {cluster.name}")
    events: Iterable[Event] = simulate(cluster, islice(submissions(cluster, START, random), jobs), random)
    if days is not None:
        end = (START + timedelta(days)).timestamp()
        events = takewhile(lambda event: event.time < end, events)
    totals = Totals()
    folder.mkdir(parents=True, exist_ok=True)
    WRITERS[cluster.dialect](cluster, totals.watch(events), folder, ZONE)
    return totals
