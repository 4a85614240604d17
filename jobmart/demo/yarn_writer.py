"""Write a simulation as the ResourceManager's log of application summaries."""

from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster
from jobmart.demo.writer import Writer

_LOGGER = "org.apache.hadoop.yarn.server.resourcemanager.RMAppManager$ApplicationSummary"
_VERDICTS = {"completed": ("FINISHED", "SUCCEEDED"), "cancelled": ("KILLED", "KILLED"), "timeout": ("KILLED", "KILLED")}
_ONE_IN_PREEMPTED = 12


def write_yarn(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    """YARN has neither arrays nor requeues: each task is an application, and the cluster must not requeue."""
    numbers = count(1)
    with (folder / "rm-appsummary.log").open("w", encoding="utf-8", newline="\n") as log:
        for time, kind, job in events:
            if kind not in ("ended", "deleted"):
                continue
            number = next(numbers)
            state, verdict = _VERDICTS.get("cancelled" if kind == "deleted" else job.fate, ("FINISHED", "FAILED"))
            seconds = time - (job.started or time)
            lost = seconds // 5 if number % _ONE_IN_PREEMPTED == 0 else 0
            mib = job.requested_bytes >> 20
            totals = [
                f"{mib * each} MB-seconds\\, {job.cores * each} vcore-seconds"
                + f"\\, {job.gpus * each} yarn.io/gpu-seconds" * (job.gpus > 0)
                for each in (seconds, lost)
            ]
            log.write(
                f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M:%S},000 INFO {_LOGGER}: "
                f"appId=application_1704000000000_{number:04},name={job.name},user={job.user.name},"
                f"queue=root.{job.queue},state={state},trackingUrl=N/A,"
                f"appMasterHost={job.hosts[0][0] if job.hosts else 'N/A'},submitTime={job.submitted}000,"
                f"startTime={job.submitted}000,launchTime={(job.started or 0) * 1000},finishTime={time}000,"
                f"finalStatus={verdict},memorySeconds={mib * seconds},vcoreSeconds={job.cores * seconds},"
                f"preemptedMemorySeconds={mib * lost},preemptedVcoreSeconds={job.cores * lost},"
                f"preemptedAMContainers=0,preemptedNonAMContainers={int(lost > 0)},applicationType=SPARK,"
                f"resourceSeconds={totals[0]},preemptedResourceSeconds={totals[1]}\n"
            )


WRITER = Writer(write_yarn, r"rm-appsummary\.log")
