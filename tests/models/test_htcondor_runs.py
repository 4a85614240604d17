from collections import Counter

import pytest

from htcondor_samples import ad, recorded
from jobmart import connect
from log_lines import T, at

log = pytest.mark.log
REMOVED = {"JobStatus": 3, "CompletionDate": None, "ExitCode": None, "EnteredCurrentStatus": T + 500}
HELD = REMOVED | {"LastJobStatus": 5}
NEVER_RAN = {"JobStartDate": None, "JobCurrentStartDate": None, "RemoteWallClockTime": 0}
RESTARTED = {"NumShadowStarts": 3, "JobCurrentStartDate": T + 80, "RemoteWallClockTime": 70}


@log(recorded("history"))
@log(recorded("history.jsonl"))
@log(recorded("epoch_history"))
def test_the_recorded_pool(cluster):
    """The sums are condor_history's. Jobs 17 and 24 are parallel, and add 24 and 36 to its 208 core-seconds."""
    sums = "count(*) filter (is_last_attempt), sum(wall_seconds), sum(core_seconds), sum(cpu_seconds), sum(gpu_seconds)"
    assert cluster.rows("fct_job_run", sums) == [(26, 198, 208 + 24 + 36, 5, 5)]
    assert Counter(cluster.runs("outcome")) == {
        "completed": 18,
        "failed": 3,
        "cancelled": 4,
        "timeout": 1,
        "requeued": 4,
    }
    assert cluster.rows("fct_htcondor_job", "count(*), sum(cumulative_slot_seconds)") == [(26, 257)]
    assert connect(cluster.db).job("9.2", cluster.name)["job"].to_list() == ["9.2"]


@log(
    ad(
        AcctGroup='"physics.cms"', ProjectName='"lhc"', JobBatchName='"fit"', RequestMemory=1000, ResidentSetSize=2000,
        ResidentSetSize_RAW=1572, RemoteUserCpu=50, RemoteSysCpu=5, AllowedExecuteDuration=600,
        LastRemoteHost='"slot1@glidein_7@n1"',
    )
)  # fmt: skip
def test_an_ordinary_job(cluster):
    assert cluster.runs("job_id, array_index, job_name, user_name, group_name, account, queue_name") == [
        ("1", 0, "fit", "ann", "physics.cms", "lhc", None)
    ]
    assert cluster.runs("wait_seconds, core_seconds, gpu_seconds, cpu_seconds, is_estimated") == [
        (10, 200, 0, 55, False)
    ]
    assert cluster.runs("max_memory_bytes, requested_memory_bytes, requested_cores, requested_wall_seconds") == [
        (1572 * 1024, 1000 * 2**20, 1, 600)
    ]
    assert cluster.hosts() == [("n1", 2)]


@log(
    ad(1, **RESTARTED, LastRemoteWallClockTime=30, RemoteUserCpu=20, CumulativeRemoteUserCpu=55),
    ad(2, **RESTARTED, RemoteUserCpu=20),
)
def test_all_earlier_attempts_are_one_run(cluster):
    assert cluster.runs("attempt, outcome, started_at, wall_seconds, wait_seconds, cpu_seconds, is_estimated") == [
        (1, "requeued", at(10), 40, 10, 35, True),
        (2, "completed", at(80), 30, 30, 20, False),
        (1, "requeued", at(10), 40, 10, None, True),
        (2, "completed", at(80), 30, 30, 20, True),
    ]
    assert cluster.runs("host_list") == [None, "n1*2"] * 2


@log(
    ad(1, ExitCode=3, ExitSignal=15),
    ad(2, ExitBySignal="true", ExitCode=None, ExitSignal=9),
    ad(3, ExitCode=None),
    ad(4, **HELD, LastHoldReasonCode=47),
    ad(5, **HELD, LastHoldReasonCode=34, LastHoldReasonSubCode=102),
    ad(6, **REMOVED, HoldReasonCode=34, HoldReason='"Job has gone over Memory limit"'),
    ad(7, **HELD, LastHoldReasonCode=34, LastHoldReasonSubCode=104),
    ad(8, **HELD, LastHoldReasonCode=1),
    ad(9, **REMOVED, LastJobStatus=2, LastHoldReasonCode=46),
    ad(10, **HELD, **NEVER_RAN, LastHoldReasonCode=13),
)
def test_outcomes(cluster):
    assert cluster.runs("outcome") == [
        *("failed", "failed", "unknown", "timeout", "out_of_memory", "out_of_memory", "failed"),
        *["cancelled"] * 3,
    ]
    assert cluster.runs("exit_code, signal")[:3] == [(3, None), (None, 9), (None, None)]
    # A removal can come long after the run stopped.
    assert cluster.runs("ended_at, core_seconds")[-2:] == [(at(110), 200), (at(500), None)]


@log(
    ad(1, JobUniverse=12),
    ad(2, JobUniverse=9),
    ad(3, JobUniverse=11, CpusProvisioned=None, RequestCpus=4, MaxHosts=3, AllRemoteHosts='"s1@a,s1@b,s2@a"'),
    ad(4, CpusProvisioned=None, MachineAttrCpus0=8, RequestGPUs=2),
    ad(5, CpusProvisioned=None, RequestCpus="TARGET.Cpus", RequestGPUs="TARGET.GPUs"),
    ad(6, RoutedToJobId='"7.0"'),
)
def test_sizes(cluster):
    assert cluster.runs("cores, gpus, host_list, requested_cores, is_estimated") == [
        (0, 0, None, 1, False),
        (None, None, None, 1, False),
        (12, 0, "a*8+b*4", 12, True),
        (8, 2, "n1*8", 1, True),
        (1, None, "n1*1", None, True),
    ]
    assert cluster.rows("fct_htcondor_job", "job_number", "run_key is null") == [6]


@log(ad(1, CpusProvisioned=None), ad(1), ad(1, GlobalJobId='"other#1.0#5"', Owner=None, User='"bob@site"'))
def test_the_fuller_ad_of_a_job_counts_and_another_schedds_is_another_job(cluster):
    assert cluster.rows("fct_job_run", "user_name, cores") == [("ann", 2), ("bob", 2)]
