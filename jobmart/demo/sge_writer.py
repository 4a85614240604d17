"""Write a simulation as a Grid Engine accounting file."""

from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import GIB, Cluster, Job
from jobmart.demo.writer import Writer

_FAILED_AND_STATUS = {
    "completed": "0:0",
    "failed": "0:1",
    "cancelled": "100:137",
    "timeout": "37:137",
    "out_of_memory": "37:137",
    "requeued": "25:99",
}


def write_sge(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    """A job deleted in the queue leaves no record, and all times are UTC."""
    with (folder / "accounting").open("w", encoding="utf-8", newline="\n") as log:
        log.write("# Version: 8.1.9\n# \n# DO NOT MODIFY THIS FILE MANUALLY!\n# \n")
        for time, kind, job in events:
            if kind in ("ended", "requeued"):
                # Each further host has a sub-task, written before the job's own record.
                log.writelines(_record(job, time, at) for at in reversed(range(len(job.hosts))))


def _record(job: Job, ended: int, host_number: int) -> str:
    user, host, hosts = job.user, job.hosts[host_number][0], len(job.hosts)
    cpu = job.cpu_seconds // hosts + (0 if host_number else job.cpu_seconds % hosts)
    memory = job.memory_bytes // hosts
    environment = "NONE" if job.cores == 1 else "smp" if hosts == 1 else "mpi"
    category = f"-U {user.group} -q {job.queue}.q -l {f'gpu={job.gpus},' * (job.gpus > 0)}"
    category += f"h_rt={job.limit_seconds},h_vmem={user.gib_per_core}G"
    category += f" -pe {environment} {job.cores}" * (job.cores > 1)
    submitted, status, task = (
        (job.started, "0:0", f"1.{host}") if host_number else (job.ready, _FAILED_AND_STATUS[job.fate], "NONE")
    )
    pages = memory // 4096
    return (
        f"{job.queue}.q:{host}:{user.group}:{user.name}:{job.name}:{job.number}:{user.account}:0:"
        f"{submitted}:{job.started}:{ended}:{status}:{job.seconds}:{cpu * 0.97:.6f}:{cpu * 0.03:.6f}:"
        f"{memory // 1200}.000000:0:0:0:0:{pages}:{pages % 47}:0:{pages % 9973 * 8}.000000:{cpu % 7919 * 8}:0:0:0:"
        f"{job.seconds * 3 + pages % 101}:{cpu // 9}:NONE:defaultdepartment:{environment}:{job.cores}:"
        f"{job.index or 0}:{cpu}.000000:{cpu * memory * 0.8 / GIB:.6f}:{pages % 9973 / 4096:.6f}:{category}:"
        f"0.000000:{task}:{memory}.000000:0:0\n"
    )


WRITER = Writer(write_sge, "accounting", settings='gpu_request = "per_job"\n', queue_suffix=".q")
