"""Write a simulation as the lsb.acct of LSF 10.1."""

from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster, Job
from jobmart.demo.writer import Writer

# jStatus, exitStatus and exitInfo.
_ENDINGS = {
    "completed": (64, 0, 0),
    "failed": (32, 256, 0),
    "cancelled": (32, 33280, 14),
    "timeout": (32, 35840, 5),
    "out_of_memory": (32, 33280, 16),
    "requeued": (32, 33280, 11),
}
_DELETED = (32, 0, 14)


def write_lsf(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    with (folder / "lsb.acct").open("w", encoding="utf-8", newline="\n") as log:
        for time, kind, job in events:
            if kind in ("ended", "requeued", "deleted"):
                log.write(_record(job, time))


def _record(job: Job, ended: int) -> str:
    user = job.user
    status, exit_status, reason = _ENDINGS[job.fate] if job.started else _DELETED
    hosts = "".join(f' "{cores}*{host}"' for host, cores in job.hosts)
    request = f"rusage[mem={user.gib_per_core * 1024}{f':ngpus_physical={job.gpus}.00' * (job.gpus > 0)}]"
    cpu = f"{job.cpu_seconds}.000000 0.000000" if job.started else "-1.000000 -1.000000"
    kib = job.memory_bytes // 1024
    return (
        f'"JOB_FINISH" "10.1" {ended} {job.number} 5{user.name[-3:]} 33554450 {job.cores} {job.submitted} 0 0 '
        f'{job.started or 0} "{user.name}" "{job.queue}" "{request}" "" "" "login1" "/home/{user.name}" "" "%J.out" "" '
        f'"{job.submitted}.{job.number}" 0 {len(job.hosts)}{hosts} {status} 60.0 "{job.name}" '
        f'"#BSUB -R ""{request}"";./{user.program}" {cpu} {kib}{" -1" * 16} "" "{user.account}" {exit_status} '
        f'{job.cores} "" "" {job.index or 0} {kib} 0 "" "" "" "" 0 "" {reason} "" -1 "/{user.name}" "" "" "" -1 "" "" '
        f'1040 "" 0 "" "" 0 0 {job.limit_seconds} 0 {kib // 2} "{request}" "" -1 "" -1 0 "" 0 0 "" '
        f'{ended - (job.started or ended)} "" 0 "" '
        "0.000000 0.00 0.00 0.00 0.00 0 -1 0 0 0\n"
    )


WRITER = Writer(write_lsf, r"lsb\.acct")
