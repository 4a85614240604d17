"""Write a simulation as the daily accounting files of PBS Professional or TORQUE."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import GIB, Cluster, Job
from jobmart.demo.writer import Writer

_STATUS = {"completed": 0, "failed": 1, "cancelled": 271}
_PRO_STATUS = _STATUS | {"timeout": -29, "out_of_memory": -27, "requeued": -11}
_TORQUE_STATUS = _STATUS | {"timeout": -11, "out_of_memory": -10}


def write_pbs(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    for day, lines in groupby(_lines(cluster, events, zone), key=lambda line: line[:10]):
        with (folder / (day[6:] + day[:2] + day[3:5])).open("w", encoding="utf-8", newline="\n") as log:
            log.writelines(lines)


def _lines(cluster: Cluster, events: Iterable[Event], zone: ZoneInfo) -> Iterator[str]:
    is_pro = cluster.dialect == "pbs-pro"
    for time, kind, job in events:
        stamp = f"{datetime.fromtimestamp(time, zone):%m/%d/%Y %H:%M:%S}"
        job_id = f"{job.number}{f'[{job.index}]' if job.index else ''}.{cluster.name}-head"
        if kind == "deleted" or (kind == "ended" and job.fate == "cancelled"):
            yield f"{stamp};D;{job_id};requestor={job.user.name}@login1\n"
        if kind == "queued":
            message = f"{_identity(job, is_pro)} {_request(job, cluster)}" if is_pro else f"queue={job.queue}"
            yield f"{stamp};Q;{job_id};{message}\n"
        elif kind == "started":
            yield f"{stamp};S;{job_id};{_attempt(job, cluster)} \n"
        elif kind == "requeued" and not is_pro:
            yield f"{stamp};R;{job_id};\n"
        elif kind != "deleted":
            record_type = "E" if kind == "ended" else "R"
            yield f"{stamp};{record_type};{job_id};{_attempt(job, cluster)} {_usage(job, time, is_pro)}\n"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _identity(job: Job, is_pro: bool) -> str:
    user = job.user
    account = f'"{user.account}" project=_pbs_project_default' if is_pro else user.account
    return (
        f"user={user.name} group={user.group} account={account} jobname={job.name} queue={job.queue} "
        f"ctime={job.submitted} qtime={job.submitted} etime={job.ready}"
    )


def _request(job: Job, cluster: Cluster) -> str:
    nodes = max(1, job.cores // cluster.cores_per_node)
    wanted: dict[str, object] = {"mem": f"{job.requested_bytes // GIB}gb"}
    if cluster.dialect == "pbs-pro":
        select = f"{nodes}:ncpus={job.cores // nodes}" + f":ngpus={job.gpus}" * (job.gpus > 0)
        wanted |= {"gpu_type": "a100"} if job.gpus else {}
        wanted |= {"ncpus": job.cores, "ngpus": job.gpus, "nodect": nodes, "place": "scatter", "select": select}
    else:
        spec = f"{nodes}:ppn={job.cores // nodes}" + f":gpus={job.gpus}" * (job.gpus > 0)
        wanted |= {"neednodes": spec, "nodect": nodes, "nodes": spec}
    wanted["walltime"] = _clock(job.limit_seconds)
    return " ".join(f"Resource_List.{name}={value}" for name, value in wanted.items())


def _attempt(job: Job, cluster: Cluster) -> str:
    is_pro = cluster.dialect == "pbs-pro"
    if is_pro:
        gpus = f":ngpus={job.gpus}" * (job.gpus > 0)
        hosts = "+".join(f"{host}/0" + f"*{cores}" * (cores > 1) for host, cores in job.hosts)
        vnodes = "+".join(f"({host}:ncpus={cores}{gpus})" for host, cores in job.hosts)
        placement = f"exec_host={hosts} exec_vnode={vnodes}"
    else:
        hosts = "+".join(f"{host}/0" + f"-{cores - 1}" * (cores > 1) for host, cores in job.hosts)
        placement = f"owner={job.user.name}@login1 exec_host={hosts}"
    return f"{_identity(job, is_pro)} start={job.started} {placement} {_request(job, cluster)}"


def _usage(job: Job, ended: int, is_pro: bool) -> str:
    status = (_PRO_STATUS if is_pro else _TORQUE_STATUS)[job.fate]
    kib = job.memory_bytes // 1024
    return (
        f"session={kib % 30011 + 1000} end={ended} Exit_status={status} "
        f"resources_used.cput={_clock(job.cpu_seconds) if is_pro else job.cpu_seconds} "
        f"resources_used.mem={kib}kb {f'resources_used.ncpus={job.cores} ' * is_pro}"
        f"resources_used.vmem={kib * 5 // 4}kb resources_used.walltime={_clock(job.seconds)}"
        + f" run_count={job.attempt}"
        * is_pro
    )


WRITER = Writer(write_pbs, r"20\d{6}", is_memory_priced=True)
