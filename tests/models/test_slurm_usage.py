"""Slurm's CPU time, memory and GPUs, from exports that have only part of them or spell them otherwise."""

import pytest

from log_lines import DAY, GIB, HOUR, T, sacct

log = pytest.mark.log
WARNED = "data_warning is not null"


def hour_job(number=1, **fields):
    return {"JobID": number, "Start": 0, "End": HOUR, "NCPUS": 4} | fields


def step(step_id, start=0, end=HOUR, **fields):
    return {"JobID": step_id, "User": "", "Submit": start, "Start": start, "End": end, "NCPUS": 4} | fields


LONG_JOB = hour_job(End=4 * DAY, NCPUS=8)
FIRST_STEP = step("1.0", 0, 3 * DAY, TotalCPU="24-00:00:00", TRESUsageInTot="mem=50G")
LAST_STEP = step("1.1", 3 * DAY, 4 * DAY, TotalCPU="8-00:00:00", TRESUsageInTot="mem=2G")
LAST_WINDOW = sacct(LONG_JOB | {"TotalCPU": "8-00:00:00"}, LAST_STEP)
MID_RUN = sacct(
    LONG_JOB | {"State": "RUNNING", "End": "Unknown", "Elapsed": "3-00:00:09", "TotalCPU": "24-00:00:00"}, FIRST_STEP
)
WHOLE = sacct(LONG_JOB | {"TotalCPU": "32-00:00:00"}, FIRST_STEP, LAST_STEP)


@pytest.mark.parametrize(
    "exports",
    [
        pytest.param("two windows", marks=[log(*LAST_WINDOW), log(*MID_RUN)]),
        pytest.param("fetched again", marks=[log(*WHOLE), log(*LAST_WINDOW)]),
    ],
)
def test_steps_add_up_across_exports(cluster, exports):
    assert cluster.runs("cpu_seconds / 3600, max_memory_bytes, data_warning") == [(768, 50 * GIB, None)]


@log(*LAST_WINDOW)
def test_a_job_that_lacks_a_step_is_marked_and_not_measured(cluster):
    assert cluster.runs("core_seconds / 3600, cpu_seconds, max_memory_bytes, data_warning") == [
        (768, None, None, "some of its steps are absent or were not measured")
    ]
    assert cluster.rows("fct_slurm_job", "has_partial_steps, total_cpu_seconds / 3600") == [(True, 192)]


@log(*sacct(LONG_JOB | {"TotalCPU": "32-00:00:00"}, LAST_STEP))
def test_the_jobs_own_total_stands_where_it_counts_the_absent_steps(cluster):
    assert cluster.runs(f"cpu_seconds / 3600, max_memory_bytes, {WARNED}") == [(768, None, True)]


@log(
    *sacct(
        hour_job(1, State="RESIZING"),
        step("1.0", TotalCPU="10:00"),
        hour_job(1, Submit=HOUR, Start=HOUR + 5, End=2 * HOUR),
        step("1.1", HOUR + 5, 2 * HOUR, TotalCPU="20:00"),
        hour_job("2+0"),
        step("2+0.0", TotalCPU="01:00"),
        hour_job("2+1"),
        step("2+1.1", TotalCPU="02:00"),
    )
)
def test_step_numbers_that_go_on_through_resizes_and_components_are_no_gap(cluster):
    assert cluster.rows("fct_job_run", "cpu_seconds, data_warning") == [(each, None) for each in (60, 120, 600, 1200)]


@log(
    *sacct(
        hour_job(1, State="REQUEUED"),
        step("1.0", TotalCPU="10:00"),
        hour_job(1, Submit=HOUR, Start=HOUR + 5, End=2 * HOUR),
        step("1.1", HOUR + 50, 2 * HOUR, TotalCPU="20:00"),
    )
)
def test_each_attempt_has_its_own_first_step(cluster):
    assert cluster.runs(f"cpu_seconds, {WARNED}") == [(600, False), (None, True)]


NOTHING = {"TotalCPU": "00:00:00"}


@log(
    *sacct(
        hour_job(1, TotalCPU="10:00"),
        step("1.batch", TotalCPU="10:00", TRESUsageInTot="cpu=00:09:59"),
        step("1.0", **NOTHING, TRESUsageInTot="cpu=03:30:00,mem=2G"),
        hour_job(2, UserCPU="03:00:00", SystemCPU="10:00.000"),
        hour_job(3),
        step("3.0", AveCPU="00:30:00", NTasks=4),
        hour_job(4, TotalCPU="00:00.004"),
        step("4.0", State="CANCELLED", TotalCPU="00:00.004", TRESUsageInTot="cpu=02:00:00"),
    )
)
def test_cpu_time_comes_from_whichever_column_has_it(cluster):
    assert cluster.runs("cpu_seconds") == [600 + 12600, 11400, 7200, 7200]


@log(
    *sacct(
        hour_job(1, State="NODE_FAIL", **NOTHING),
        step("1.batch", State="CANCELLED", **NOTHING),
        hour_job(2, **NOTHING),
        step("2.batch", MaxRSS="900K", **NOTHING),
        hour_job(3, State="NODE_FAIL", TotalCPU="01:00"),
        step("3.0", 0, 100, TotalCPU="01:00"),
        step("3.1", 100, State="CANCELLED", **NOTHING),
    )
)
def test_no_cpu_time_is_0_only_beside_another_figure(cluster):
    assert cluster.runs(f"cpu_seconds, {WARNED}") == [(None, False), (0, False), (None, True)]


@log(*sacct(hour_job(1, TotalCPU="8-00:00:00"), hour_job(2, TotalCPU="08:00:00")))
def test_impossible_cpu_time_is_flagged_and_kept_out_of_efficiency(cluster):
    assert cluster.runs("cpu_seconds, data_warning") == [
        (None, "its CPU time is impossible for its cores"),
        (8 * HOUR, None),
    ]
    assert cluster.ask("efficiency", "cpu_efficiency cpu_measured_share") == [(2, 0.5)]


@log(
    *sacct(
        *(hour_job(1), step("1.0", MaxRSS="1G")),
        *(hour_job(2), step("2.batch", MaxRSS="1G")),
        *(hour_job(3), step("3.0", MaxRSS="1G", NCPUS=1)),
        *(hour_job(4), step("4.batch", MaxRSS="5G"), step("4.0", MaxRSS="1G")),
        *(hour_job(5), step("5.batch", MaxRSS="2G"), step("5.0", MaxRSS="1G")),
    )
)
def test_one_tasks_memory_is_not_the_jobs_while_the_tasks_are_uncounted(cluster):
    assert cluster.runs("max_memory_bytes") == [None, GIB, GIB, 5 * GIB, None]


@log(*sacct(hour_job(1, AllocTRES="cpu=2,mem=256"), hour_job(2, ReqTRES="mem=1024"), hour_job(3, ReqMem="256c")))
def test_memory_that_is_granted_with_no_unit_is_in_mib(cluster):
    assert cluster.runs("requested_memory_bytes") == [GIB // 4, GIB, GIB]


@log(
    *sacct(
        hour_job(1, AllocGRES="7696487:2", AllocTRES="cpu=4"),
        hour_job(2, AllocGRES="gpu:v100:2(IDX:0,1)"),
        hour_job(3, ReqGRES="gres:gpu:3", NNodes=2),
        hour_job(4, AllocTRES="cpu=4,gres/gpu:1g.5gb=1,gres/gpu=1"),
        hour_job(5, AllocTRES="cpu=4,gres/shard=4"),
        hour_job(6, AllocTRES="cpu=4,gres/mps=50"),
        hour_job(7, AllocTRES="cpu=4,gres/vgpu=1"),
        hour_job(8, AllocGRES="gpu_k80:1", AllocTRES="cpu=4"),
        hour_job(9, AllocGRES="gpu:0", AllocTRES="cpu=4,gres/gpumem=1G,gres/gpuutil=9,gres/shard=0,gres/tmps=1"),
    )
)
def test_older_spellings_count_and_shares_or_unknown_kinds_are_not_0(cluster):
    assert cluster.runs(f"gpus, gpu_type, {WARNED}") == [
        *[(2, None, False), (2, "v100", False), (6, None, False), (1, "1g.5gb", False)],
        *[(None, None, True)] * 4,
        (0, None, False),
    ]


@log(*sacct(hour_job(AllocTRES="cpu=4,gres/amdgpu=2")), settings='gpu_resource = "amdgpu"')
def test_a_site_can_name_its_gpu_resource(cluster):
    assert cluster.runs("gpus, data_warning") == [(2, None)]


@log(
    "JobId=8 UserId=ann(1) GroupId=lab(1) Name=a JobState=COMPLETED Partition=p TimeLimit=5 "
    "StartTime=2024-03-01T12:00:00 EndTime=2024-03-01T12:01:00 NodeList=n[1-2] NodeCnt=2 ProcCnt=4 WorkDir=/ "
    "ReservationName= Gres=gpu:2 Account=lens SubmitTime=2024-03-01T12:00:00 ExitCode=0:0"
)
def test_the_older_jobcomp_log_gives_gres(cluster):
    assert cluster.runs("gpu_seconds, is_estimated") == [(240, True)]


CANCELLED_AT_ONCE = {"State": "CANCELLED", "Start": HOUR, "End": HOUR, "NodeList": ""}


@log(*sacct(CANCELLED_AT_ONCE, step("1.batch", HOUR), CANCELLED_AT_ONCE | {"JobID": 2}))
def test_a_job_with_a_step_started_although_it_ended_in_that_second(cluster):
    assert cluster.runs("wait_seconds, epoch(started_at)") == [(HOUR, T + HOUR), (None, None)]
