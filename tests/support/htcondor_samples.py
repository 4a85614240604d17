"""HTCondor ads by hand, and those of a real pool."""

import gzip

from log_lines import SAMPLES, T

BANNER = "*** Offset = 0"


def recorded(name):
    return gzip.decompress((SAMPLES / "htcondor" / f"{name}.gz").read_bytes())


def ad(job=1, end=BANNER, **changed):
    """It waited 10 s and ran 100 s on 2 cores. Values are as written, and None leaves an attribute out."""
    attributes = {
        "ClusterId": job, "ProcId": 0, "GlobalJobId": f'"ap#{job}.0#{T}"', "Owner": '"ann"', "QDate": T,
        "JobStatus": 4, "JobUniverse": 5, "JobStartDate": T + 10, "JobCurrentStartDate": T + 10,
        "CompletionDate": T + 110, "EnteredCurrentStatus": T + 110, "RemoteWallClockTime": "100.0", "ExitCode": 0,
        "ExitBySignal": "false", "CpusProvisioned": 2, "RequestCpus": 1, "LastRemoteHost": '"slot1_1@n1"',
    } | changed  # fmt: skip
    lines = [f"{name} = {value}" for name, value in attributes.items() if value is not None]
    return "\n".join([*lines, *[end] * (end is not None)])
