"""Write a simulation as the recommended sacct export, with steps."""

from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster, Job
from jobmart.demo.writer import Writer
from jobmart_loaders.schedulers.slurm.columns import EXPORT_OPTIONS

_STATE_AND_EXIT = {
    "completed": "COMPLETED|0:0",
    "failed": "FAILED|1:0",
    "cancelled": "CANCELLED by 5001|0:15",
    "timeout": "TIMEOUT|0:0",
    "out_of_memory": "OUT_OF_MEMORY|0:125",
    "requeued": "REQUEUED|0:0",
}


def write_slurm(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    with (folder / "sacct.psv").open("w", encoding="utf-8", newline="\n") as export:
        export.write(EXPORT_OPTIONS[-1].replace(",", "|") + "\n")
        for time, kind, job in events:
            if kind in ("ended", "requeued", "deleted"):
                export.write(_rows(cluster, job, time))


def _clock(seconds: int) -> str:
    days = f"{seconds // 86400}-" * (seconds >= 86400)
    return f"{days}{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _node_list(job: Job) -> str:
    names = sorted(host for host, _ in job.hosts)
    return names[0] if len(names) == 1 else f"{names[0][:-3]}[{','.join(name[-3:] for name in names)}]"


def _rows(cluster: Cluster, job: Job, ended: int) -> str:
    user, nodes = job.user, max(1, job.cores // cluster.cores_per_node)
    job_id = f"{job.number}_{job.index}" if job.index else str(job.number)
    raw_id = job.number * 100 + job.index + 10**9 if job.index else job.number
    memory = f"{job.requested_bytes >> 20}M"
    gpus = f"gres/gpu:a100={job.gpus},gres/gpu={job.gpus}," * (job.gpus > 0)
    tres = f"billing={job.cores},cpu={job.cores},{gpus}mem={memory},node={nodes}"
    who = f"{cluster.name}|{job.queue}|normal|{user.account}|{user.group}|6001|{user.name}|5{user.name[-3:]}"
    asked = f"{nodes}|{job.cores}||{job.cores}|{memory}|{tres}"
    start = f"{job_id}|{raw_id}|{who}|{job.ready}|{job.ready}"
    limit = _clock(job.limit_seconds)
    if job.started is None:
        unused = "|00:00:00" * 3 + "|||0|None assigned"
        return f"{start}|None|{ended}|0|00:00:00|{limit}|CANCELLED by 5001|0:0|{asked}|{unused}|{job.name}\n"

    times, state, hosts = f"{job.started}|{ended}|{job.seconds}|00:00:00", _STATE_AND_EXIT[job.fate], _node_list(job)
    cpu = _clock(job.cpu_seconds)
    rows = f"{start}|{times}|{limit}|{state}|{asked}|{tres}|{cpu}|{cpu}|00:00:00||||{hosts}|{job.name}\n"
    for step, used, peak in (("batch", cpu, job.memory_bytes), ("extern", "00:00:00", 4096)):
        rows += (
            f"{job_id}.{step}|{raw_id}.{step}|{cluster.name}|||{user.account}|||||{job.started}|{job.started}|{times}||"
            f"{state if step == 'batch' else 'COMPLETED|0:0'}|{nodes}|{job.cores}|1|{job.cores}|||{tres}|{used}|{used}|"
            f"00:00:00|{peak}|cpu={used},energy=0,mem={peak}|0|{hosts}|{step}\n"
        )
    return rows


WRITER = Writer(write_slurm, r"sacct\.psv")
