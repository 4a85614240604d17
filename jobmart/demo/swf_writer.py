"""Write a simulation in the Standard Workload Format, with the jobs in the order in which they end."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import GROUPS, Cluster
from jobmart.demo.writer import Writer

_TIME_ZERO = 1_600_000_000


def write_workload(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    numbers, requeued = count(1), dict[int, int]()
    with (folder / "workload.swf").open("w", encoding="utf-8", newline="\n") as log:
        cores = (cluster.nodes + cluster.gpu_nodes) * cluster.cores_per_node
        log.write(f"; Version: 2.2\n; UnixStartTime: {_TIME_ZERO}\n; MaxProcs: {cores}\n")
        for time, kind, job in events:
            if kind not in ("ended", "requeued", "deleted"):
                continue
            number = requeued.pop(id(job), None) or next(numbers)
            status = {"completed": 1, "cancelled": 5}.get(job.fate, 0) if job.started else 5
            if kind == "requeued":
                status, requeued[id(job)] = 2, number
            elif job.attempt > 1:
                status = 3 if status == 1 else 4
            used = (time - job.started, job.cores, job.cpu_seconds / job.cores) if job.started else (-1, -1, -1)
            fields = (
                *(number, job.ready - _TIME_ZERO, (job.started or time) - job.ready, *used, -1),
                *(job.cores, job.limit_seconds, job.user.gib_per_core << 20, status, int(job.user.name[-3:])),
                *(GROUPS.index(job.user.group) + 1, -1, -1, -1, -1, -1),
            )
            log.write(" ".join(map(str, fields)) + "\n")


WRITER = Writer(write_workload, r"workload\.swf")
