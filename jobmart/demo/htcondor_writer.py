"""Write a simulation as the history file of an HTCondor schedd."""

from collections.abc import Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster, Job
from jobmart.demo.writer import Writer

_HELD = {"JobStatus": 3, "LastJobStatus": 5}
_ENDINGS: dict[str, dict[str, int]] = {
    "completed": {"JobStatus": 4, "ExitCode": 0},
    "failed": {"JobStatus": 4, "ExitCode": 1},
    "cancelled": {"JobStatus": 3},
    "timeout": _HELD | {"LastHoldReasonCode": 46},
    "out_of_memory": _HELD | {"LastHoldReasonCode": 34, "LastHoldReasonSubCode": 102},
}
# They give an ad the length of a real one, which is what a load's time depends on.
_COUNTERS = """BlockReadKbytes BlockReads BlockWriteKbytes BlockWrites BytesRecvd BytesSent CommittedSlotTime
    CommittedSuspensionTime CommittedTime CpusUsage CumulativeSuspensionTime CurrentHosts DiskProvisioned DiskUsage
    DiskUsage_RAW ExecutableSize ExecutableSize_RAW ExitStatus ImageSize ImageSize_RAW JobFinishedHookDone JobPrio
    JobLeaseDuration JobNotification JobRunCount JobSubmitMethod LastJobLeaseRenewal LastMatchTime LastSuspensionTime
    NumCkpts NumCkpts_RAW NumJobCompletions NumJobMatches NumRestarts NumSystemHolds OrigMaxHosts Rank
    RecentBlockReadKbytes RecentBlockReads RecentBlockWriteKbytes RecentBlockWrites RecentStatsLifetimeStarter
    StatsLifetimeStarter TotalSubmitProcs TotalSuspensions TransferInputSizeMB ActivationDuration
    ActivationExecutionDuration ActivationSetupDuration ActivationTeardownDuration"""
_OF_EVERY_AD = "".join(f"{name} = 0\n" for name in _COUNTERS.split()) + (
    'MyType = "Job"\nTargetType = "Machine"\nIn = "/dev/null"\nExitBySignal = false\nLeaveJobInQueue = false\n'
    'CondorVersion = "$CondorVersion: 23.9.6 $"\nCondorPlatform = "$CondorPlatform: X86_64-Debian_13 $"\n'
    'MemoryUsage = ((ResidentSetSize + 1023) / 1024)\nRequestDisk = DiskUsage\nShouldTransferFiles = "NO"\n'
    'Requirements = (TARGET.OpSys == "LINUX") && (TARGET.Disk >= RequestDisk) && (TARGET.Memory >= RequestMemory)\n'
)

Attempt = tuple[int, int, int]
"""Its start, wall time and CPU time."""


def write_history(cluster: Cluster, events: Iterable[Event], folder: Path, zone: ZoneInfo) -> None:
    attempts: dict[int, list[Attempt]] = {}
    with (folder / "history").open("w", encoding="utf-8", newline="\n") as log:
        for time, kind, job in events:
            if kind in ("ended", "requeued") and job.started:
                attempts.setdefault(id(job), []).append((job.started, time - job.started, job.cpu_seconds))
            if kind in ("ended", "deleted"):
                ad = _submission(job, time) | _usage(job, time, attempts.pop(id(job), []))
                log.write(_OF_EVERY_AD + "".join(f"{name} = {value}\n" for name, value in ad.items()))
                log.write(f"*** ClusterId = {job.number} ProcId = {ad['ProcId']} Owner = {ad['Owner']}\n")


def _submission(job: Job, ended: int) -> dict[str, object]:
    user, process, slots = job.user, (job.index or 1) - 1, len(job.hosts) or 1
    texts = {
        "GlobalJobId": f"submit1#{job.number}.{process}#{job.submitted}",
        "Owner": user.name,
        "User": f"{user.name}@example.org",
        "AcctGroup": user.group,
        "ProjectName": user.account,
        "JobBatchName": job.name,
        "Cmd": f"/home/{user.name}/{user.program}",
        "Environment": f"HOME=/home/{user.name} OMP_NUM_THREADS={job.cores}",
    }
    return {name: f'"{text}"' for name, text in texts.items()} | {
        "ClusterId": job.number,
        "ProcId": process,
        "QDate": job.submitted,
        "EnteredCurrentStatus": ended,
        "JobUniverse": 11 if slots > 1 else 5,
        "MaxHosts": slots,
        "RequestCpus": job.cores // slots,
        "RequestGPUs": job.gpus // slots,
        "RequestMemory": job.requested_bytes // slots >> 20,
        "AllowedJobDuration": job.limit_seconds,
    }


def _usage(job: Job, ended: int, attempts: list[Attempt]) -> dict[str, object]:
    if not attempts:
        return {"JobStatus": 3, "RemoteWallClockTime": 0.0}
    starts, walls, cpus = zip(*attempts, strict=True)
    slots = ",".join(f"slot1_1@{host}" for host, _ in job.hosts)
    placed = {"LastRemoteHost": f'"{slots}"', "CpusProvisioned": job.cores, "GPUsProvisioned": job.gpus}
    return {
        **_ENDINGS[job.fate],
        **({"AllRemoteHosts": f'"{slots}"'} if len(job.hosts) > 1 else placed),
        "CompletionDate": ended * (_ENDINGS[job.fate]["JobStatus"] == 4),
        "JobStartDate": starts[0],
        "JobCurrentStartDate": starts[-1],
        "NumShadowStarts": len(attempts),
        "RemoteWallClockTime": float(sum(walls)),
        "LastRemoteWallClockTime": float(walls[-1]),
        "CumulativeRemoteUserCpu": float(sum(cpus)),
        "RemoteUserCpu": float(cpus[-1]),
        "ResidentSetSize_RAW": job.memory_bytes >> 10,
    }


WRITER = Writer(write_history, "history")
