"""Write a simulation as HPC Pack's job history from PowerShell, with allocations and cluster counters beside it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster
from jobmart.demo.writer import Writer

DOMAIN = "CAMPUS"
_HISTORY = (
    *("JobHistoryId", "JobId", "RequeueId", "Event", "Owner", "Project", "Template", "SubmitTime", "StartTime"),
    *("EventTime", "CpuTime", "Runtime", "MemoryUsed", "Name", "Priority", "Type", "NumberOfTasks"),
)
_EVENTS = {"completed": "Finished", "cancelled": "Canceled", "timeout": "Canceled"}
_ALLOCATION_DAYS = 5
_SECONDS_BETWEEN_READINGS = 4 * 3600


def write_hpcpack(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    """HPC Pack has no arrays, so each task is a job. Allocations are purged, so only the last days have them."""

    def local(seconds: int) -> str:
        time = datetime.fromtimestamp(seconds, zone)
        # The cmdlet's times have no zone. One in the repeated hour is given with its offset, to keep totals exact.
        if time.utcoffset() != time.replace(fold=1 - time.fold).utcoffset():
            return time.isoformat()
        return f"{time.month}/{time.day}/{time.year} {time.hour % 12 or 12}:{time:%M:%S} {'AP'[time.hour // 12]}M"

    job_ids, history_ids = count(1), count(1)
    id_of: dict[tuple[int, int | None], int] = {}
    recent: deque[tuple[int, int, int, int, list[tuple[str, int]]]] = deque()
    readings: list[tuple[object, ...]] = []
    with (folder / "job-history.csv").open("w", encoding="utf-8-sig", newline="") as history:
        history.write("#TYPE Microsoft.ComputeCluster.CCPPSH.HpcJobHistory\r\n")
        rows = csv.writer(history, quoting=csv.QUOTE_ALL)
        rows.writerow(_HISTORY)
        for time, kind, job in _sampled(cluster, events, readings):
            key = job.number, job.index
            if kind == "queued":
                id_of[key] = next(job_ids)
            if kind in ("queued", "started"):
                continue
            job_id = id_of[key] if kind == "requeued" else id_of.pop(key)
            started = job.started or time
            rows.writerow(
                (
                    *(next(history_ids), job_id, job.attempt - 1),
                    "Canceled" if kind == "deleted" else _EVENTS.get(job.fate, "Failed"),
                    *(f"{DOMAIN}\\{job.user.name}", job.user.account, job.queue.title()),
                    *(local(job.submitted), local(started), local(time)),
                    *(job.cpu_seconds * 1000, job.cores * (time - started) * 10**6, job.memory_bytes // 1024),
                    *(job.name, "Normal", "Batch", 1),
                )
            )
            recent.append((job_id, job.attempt - 1, started, time, job.hosts))
            while recent[0][3] < time - _ALLOCATION_DAYS * 86400:
                recent.popleft()

    with (folder / "allocations.csv").open("w", encoding="utf-8", newline="") as allocations:
        rows = csv.writer(allocations)
        rows.writerow(("AllocationHistoryID", "JobID", "RequeueID", "NodeName", "UniqueCoreID", "StartTime", "EndTime"))
        row_ids = count(1)
        for job_id, requeue_id, started, ended, hosts in recent:
            span = [f"{datetime.fromtimestamp(each, UTC):%Y-%m-%d %H:%M:%S}.000" for each in (started, ended)]
            for host, cores in hosts:
                rows.writerows((next(row_ids), job_id, requeue_id, host.upper(), core, *span) for core in range(cores))

    with (folder / "overview.csv").open("w", encoding="utf-8", newline="") as overview:
        rows = csv.writer(overview)
        rows.writerow(("ClusterName", "RowTime", "TotalCoreCount", "BusyCoreCount", "QueuedJobCount"))
        rows.writerows(readings)


def _sampled(cluster: Cluster, events: Iterable[Event], readings: list[tuple[object, ...]]) -> Iterator[Event]:
    """Passes the events on, and notes the cluster's counters every few hours."""
    busy_cores = queued_jobs = due = 0
    for event in events:
        if event.time >= due:
            moment = datetime.fromtimestamp(event.time, UTC).isoformat()
            cores = (cluster.nodes + cluster.gpu_nodes) * cluster.cores_per_node
            readings.append((cluster.name.upper(), moment, cores, busy_cores, queued_jobs))
            due = event.time + _SECONDS_BETWEEN_READINGS
        queued_jobs += {"queued": 1, "requeued": 1, "started": -1, "deleted": -1}.get(event.kind, 0)
        busy_cores += event.job.cores * {"started": 1, "ended": -1, "requeued": -1}.get(event.kind, 0)
        yield event


WRITER = Writer(
    write_hpcpack,
    r"(job-history|allocations|overview)\.csv",
    settings='date_order = "month-first"\n',
    login_domain=DOMAIN,
)
