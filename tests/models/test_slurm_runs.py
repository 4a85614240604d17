"""Slurm. Expected values are worked out by hand, or are what sreport and seff printed for a real cluster."""

import gzip
import json

import pytest

from log_lines import DAY, GIB, HOUR, SAMPLES, T, at, sacct

log = pytest.mark.log


def recorded(name):
    """Each case is a cluster of its own, and a copy of a file under another name is refused."""
    content = gzip.decompress((SAMPLES / "slurm" / f"{name}.gz").read_bytes())
    recorded.copies = getattr(recorded, "copies", 0) + 1
    return log(content + b"\n" * recorded.copies)


@pytest.mark.parametrize(
    "exports",
    [
        pytest.param("recommended", marks=recorded("recommended.psv")),
        pytest.param(
            "all",
            marks=[
                recorded(name)
                for name in (
                    *("snapshot-midrun.psv", "recommended.psv", "truncated-window.psv", "sacct-22.05.json"),
                    *("jobcomp-filetxt.log", "xdmod-25.log", "all-fields.psv"),
                )
            ],
        ),
    ],
)
def test_a_real_cluster_agrees_with_sreport_and_seff(cluster, exports):
    runs = cluster.rows("fct_job_run", "account, user_name, core_seconds, gpu_seconds", "started_at is not null")
    totals = {
        who: tuple(sum(run[at] for run in runs if run[:2] == who) for at in (2, 3)) for who in {run[:2] for run in runs}
    }
    # sreport has 232 for phys/alice, because it counts the 6 s in which a resized job overlaps itself.
    assert totals == {
        ("bio", "alice"): (3, 0), ("bio", "carol"): (10322, 15), ("bio", "dave"): (206, 22),
        ("phys", "alice"): (226, 0), ("phys", "bob"): (2609, 82),
    }  # fmt: skip
    assert len(cluster.runs("run_key")) == 96
    (cpu_3, memory_3), (cpu_4, memory_4) = cluster.rows(
        "fct_job_run", "round(cpu_seconds) / core_seconds, max_memory_bytes / 2 ** 20", "job_id in ('3', '4')", "job_id"
    )
    assert (round(cpu_3, 4), round(cpu_4, 4), round(memory_3, 2)) == (0.175, 0.1111, 106.39)
    assert memory_4 == pytest.approx(180.11, rel=0.005)  # This seff multiplied the largest task; newer ones sum.


@pytest.mark.parametrize(
    "route",
    [
        pytest.param(name, marks=recorded(name))
        for name in ("xdmod-25.log", "xdmod-26.log", "sacct-22.05.json", "all-fields.psv")
    ],
)
def test_each_export_alone_has_the_real_clusters_awkward_jobs(cluster, route):
    def job(job_id, columns):
        return cluster.rows("fct_job_run", columns, f"job_id = '{job_id}'", "array_index, attempt")

    assert job(21, "outcome, wall_seconds, wait_seconds") == [("requeued", 10, 0), ("completed", 4, 6)]
    assert job(22, "wall_seconds, epoch(ended_at - started_at)") == [(16, 26)]
    assert job(25, "gpus, gpu_type, host_list") == [(4, "a100,v100", "gpu1+gpu2")]
    assert job(27, "job_name") + job(28, "job_name") == ["pipe|in|name", "line one\nline two"]
    assert job(49, "core_seconds, wait_seconds, is_last_attempt") == [(18, 1, False), (6, None, True)]
    assert job("35+0", "cores, queue_name") + job("35+1", "cores, queue_name") == [(1, "batch"), (2, "gpu")]
    assert job(8, "array_index")[:4] == [1, 2, 3, 4]
    assert job(62, "outcome, started_at, cores") == [("cancelled", None, None)]


@recorded("jobcomp-filetxt.log")
def test_the_jobcomp_log(cluster):
    def job(job_id, columns):
        return cluster.rows("fct_job_run", columns, f"job_id = '{job_id}'", "array_index, attempt")

    assert job(21, "outcome, core_seconds, cpu_seconds") == [("requeued", 20, None), ("completed", 8, None)]
    assert job(25, "cores, requested_cores") == [(4, 2)]
    assert job(28, "job_name") == ["line one\nline two"]
    assert job(49, "core_seconds, is_estimated") == [(0, True), (6, False)]
    assert job(62, "started_at") == [None]


XDMOD_START = "7|7|c|q|acct|lab|1|ann|2|2024-03-01T12:00:00|2024-03-01T12:00:00|2024-03-01T12:00:10|"
XDMOD_START += "2024-03-01T12:01:50|00:01:40|0:0|COMPLETED|2|4|4|1Gn"


@pytest.mark.parametrize(
    "is_estimated",
    [
        pytest.param(True, marks=log(f"{XDMOD_START}|gpu:v100:2|cpu=4|01:00:00|n[1-2]|a|b")),
        pytest.param(False, marks=log(f"{XDMOD_START}|gpu:2|cpu=4|cpu=4,gres/gpu=4|01:00:00|n[1-2]|a|b")),
        pytest.param(False, marks=log(f"{XDMOD_START}|cpu=4|cpu=4,gres/gpu=4|01:00:00|n[1-2]|a|b")),
        pytest.param(
            False, marks=log(f"{XDMOD_START}|cpu=4|cpu=4,gres/gpu=4|01:00:00|n[1-2]|a|b".replace("|q|", "|q|qos|"))
        ),
    ],
)
def test_the_four_xdmod_layouts(cluster, is_estimated):
    assert cluster.runs("job_name, account, core_seconds, gpus, requested_wall_seconds, is_estimated") == [
        ("a|b", "acct", 400, 4, HOUR, is_estimated)
    ]


@log(
    *sacct(
        {"TotalCPU": "22:53.824", "NCPUS": 20},
        {"JobID": "1.batch", "Submit": 10, "TotalCPU": "00:53.824", "MaxRSS": "3G", "NTasks": 1},
        {"JobID": "1.0", "Submit": 10, "TotalCPU": "22:00.000", "MaxRSS": "1024M", "NTasks": 4},
        {"JobID": 2, "TotalCPU": "00:00:00"},
        {"JobID": 3, "TotalCPU": "1-00:00:01", "NCPUS": 900},
    )
)
def test_steps_are_folded_in_once_and_no_steps_is_unknown(cluster):
    assert cluster.runs("core_seconds, cpu_seconds, max_memory_bytes") == [
        (2000, 1373.824, 4 * GIB),
        (200, None, None),
        (90000, DAY + 1, None),
    ]
    assert cluster.rows("fct_slurm_step", "step_id, run_key is not null") == [("0", True), ("batch", True)]


@log(
    *sacct(
        {"JobID": 1, "ReqMem": "4Gn", "NNodes": 2},
        {"JobID": 2, "ReqMem": "512Mc"},
        {"JobID": 3, "ReqMem": "1.50T"},
        {"JobID": 4, "ReqMem": "2147484160Mn", "NNodes": 1},
        {"JobID": 5, "ReqMem": "0n"},
        {"JobID": 6, "ReqMem": "0?"},
        {"JobID": 7, "ReqMem": "1Gn", "ReqTRES": "mem=2G", "AllocTRES": "cpu=1K,mem=3G"},
    )
)
def test_each_form_of_requested_memory(cluster):
    assert cluster.runs("requested_memory_bytes") == [8 * GIB, GIB, 1536 * GIB, GIB, None, None, 3 * GIB]
    assert cluster.runs("cores")[-1] == 1024


@log(
    *sacct(
        {"JobID": 1, "AllocTRES": "cpu=2,gres/gpu:a100=2,gres/gpu=2"},
        {"JobID": 2, "AllocTRES": "cpu=2,gres/gpu:a100=2,gres/gpu:v100=1"},
        {"JobID": 3, "AllocTRES": "cpu=2,gres/gpumem=500M,gres/gpuutil=90"},
        {"JobID": 4},
    )
)
def test_typed_and_untyped_gpus(cluster):
    assert cluster.runs("gpus, gpu_type") == [(2, "a100"), (3, "a100,v100"), (0, None), (None, None)]


@log(*sacct({"NodeList": "gpu1,n-3-[08-10,012],r[0-1]b[1-2]"}, {"JobID": 2, "NodeList": "n[0-99999]x[0-99999]"}))
def test_host_lists_expand_up_to_a_cap(cluster):
    assert [host for host, _ in cluster.hosts()] == [
        "gpu1",
        "n-3-012",
        "n-3-08",
        "n-3-09",
        "n-3-10",
        "r0b1",
        "r0b2",
        "r1b1",
        "r1b2",
    ]
    assert cluster.runs("core_seconds, data_warning is not null") == [(200, False), (200, True)]


@log(
    *sacct(
        {"State": "NODE_FAIL"},
        {"Submit": 110, "Start": 150, "End": 170},
        {"Submit": 400 * DAY, "Start": 400 * DAY, "End": 400 * DAY + 5, "State": "TIMEOUT"},
    )
)
def test_a_requeue_is_an_attempt_and_a_reused_id_is_a_job(cluster):
    assert cluster.runs("attempt, is_last_attempt, outcome, wait_seconds") == [
        (1, False, "node_failure", 10),
        (2, True, "completed", 40),
        (1, True, "timeout", 0),
    ]


def local(submit, start, end, elapsed, **more):
    return (
        {name: f"2024-11-03T{time}:00" for name, time in {"Submit": submit, "Start": start, "End": end}.items()}
        | {"Elapsed": elapsed}
        | more
    )


FALL_BACK = 1730613600 - T  # 06:00 UTC, when New York's 02:00 becomes 01:00.


@log(
    *sacct(
        local("00:30", "01:50", "01:10", "20:00"),
        local("00:30", "01:30", "02:30", "01:00:00", JobID=2),
        local("00:30", "00:45", "01:15", "01:30:00", JobID=3),
        local("00:30", "01:10", "01:20", "10:00", JobID=4),
    ),
    zone="America/New_York",
)
def test_when_the_clock_goes_back_the_elapsed_time_picks_the_hour(cluster):
    assert cluster.runs("started_at, ended_at, data_warning is not null") == [
        (at(FALL_BACK + 60 * start), at(FALL_BACK + 60 * end), is_flagged)
        for start, end, is_flagged in [(-10, 10, False), (30, 90, False), (-75, 15, False), (-50, -40, True)]
    ]


@log(*sacct({}, {"JobID": 2, "Submit": "2024-03-01T07:00:00-0500"}))
@log(
    *sacct(
        {
            "Submit": "2024-03-01T07:00:00",
            "Start": "2024-03-01T07:00:10",
            "End": "2024-03-01T07:01:50",
            "Elapsed": "01:40",
        }
    )
)
def test_an_export_read_in_the_wrong_zone_doubles_nothing(cluster):
    assert cluster.runs("submitted_at") == [at(0), at(0)]


RUNNING = sacct({"State": "RUNNING", "End": "Unknown", "Elapsed": "00:30", "Account": "grant", "TotalCPU": "00:09"})
PENDING = sacct(
    {"JobID": "5_[1-2]", "JobIDRaw": 5, "State": "PENDING", "Start": "Unknown", "End": "Unknown", "Elapsed": "00:00"}
)
ENDED = sacct({}, {"JobID": "5_2", "JobIDRaw": 5})


@pytest.mark.parametrize(
    "order",
    [
        pytest.param("ended last", marks=[log(*ENDED), log(*PENDING), log(*RUNNING)]),
        pytest.param("ended first", marks=[log(*RUNNING), log(*PENDING), log(*ENDED)]),
    ],
)
def test_an_ended_row_replaces_an_unfinished_one_and_fewer_columns_erase_nothing(cluster, order):
    assert cluster.rows("fct_slurm_job", "job_id, state, account") == [
        ("1", "COMPLETED", "grant"),
        ("5_2", "COMPLETED", None),
    ]
    assert cluster.runs("core_seconds, cpu_seconds") == [(200, None)] * 2


def number(value):
    return {"set": value is not None, "infinite": False, "number": value or 0}


def as_json(start=10, wrap=lambda value: value, listed=lambda value: value, step_id="batch"):
    times = {"submission": T, "eligible": T, "start": T + start, "end": T + 110, "elapsed": 100, "suspended": 0}
    step = {
        "step": {"id": step_id},
        "state": listed("FAILED"),
        "time": {"start": wrap(T + 10), "end": wrap(T + 110), "total": {"seconds": 6, "microseconds": 500000}},
        "tres": {"requested": {"total": [{"type": "mem", "name": "", "count": 4096}]}},
    }
    allocated = [
        {"type": "cpu", "count": 2},
        {"type": "gres", "name": "gpu", "count": 1},
        {"type": "energy", "count": -2},
    ]
    job = {
        "job_id": 12, "user": "ann", "nodes": "n1", "state": {"current": listed("FAILED")}, "steps": [step],
        "time": times | {"limit": wrap(10)}, "array": {"job_id": 8, "task_id": wrap(0)},
        "exit_code": {"return_code": wrap(3)}, "tres": {"allocated": allocated},
    }  # fmt: skip
    return log(json.dumps({"meta": {}, "jobs": [job], "errors": []}))


@pytest.mark.parametrize(
    "version",
    [
        pytest.param("21.08", marks=as_json(start=0)),
        pytest.param("22.05", marks=as_json()),
        pytest.param("23.02", marks=as_json(wrap=number, step_id={"job_id": 12, "step_id": "batch"})),
        pytest.param("23.11", marks=as_json(wrap=number, listed=lambda value: [value], step_id="12.batch")),
    ],
)
def test_each_shape_of_json(cluster, version):
    assert cluster.runs(
        "job_id, array_index, outcome, exit_code, wait_seconds, core_seconds, gpus, cpu_seconds, max_memory_bytes, "
        "requested_wall_seconds"
    ) == [("8", 0, "failed", 3, 10, 200, 1, 6.5, 4096, 600)]


@log(
    *sacct(
        *(
            dict.fromkeys(("Submit", "Start"), f"2024-03-01T0{hour}:00:00")
            | {"End": f"2024-03-01T0{hour}:01:00", "Elapsed": "01:00"}
            for hour in range(2)
        )
    )
)
def test_a_job_that_runs_every_hour_is_no_shifted_copy(cluster):
    assert cluster.runs("core_seconds") == [120, 120]


@log(*sacct({"State": ""}, {"JobID": 2, "NNodes": 2, "ReqGRES": "gpu:a100:2,gpu:v100:1", "NodeList": "n[1-3"}))
def test_a_blank_state_several_gres_and_a_cut_host_list(cluster):
    assert cluster.runs("outcome, gpus, host_list") == [("unknown", None, "n1*2"), ("completed", 6, None)]


@log(
    *sacct(
        {"JobID": "1.0", "TotalCPU": "00:10"},
        {"JobID": "1.batch", "State": "RUNNING", "End": "Unknown", "Elapsed": "00:30"},
    )
)
@log(*sacct({"TotalCPU": "00:00:00"}))
def test_usage_seen_in_mid_run_is_not_the_jobs_total(cluster):
    assert cluster.runs("cpu_seconds") == [None]


@log(*sacct({"JobID": "100_[5-9]", "JobIDRaw": 105, "State": "CANCELLED", "Start": "None", "Elapsed": "00:00"}))
@log(
    "JobId=105 UserId=ann(1) GroupId=lab(1) Name=a JobState=CANCELLED Partition=p TimeLimit=5 "
    "StartTime=2024-03-01T12:01:50 EndTime=2024-03-01T12:01:50 NodeList=(null) NodeCnt=0 ProcCnt=1 WorkDir=/ "
    "ReservationName= Account=my acct SubmitTime=2024-03-01T12:00:00 ArrayJobId=100 ArrayTaskId=4294967294 ExitCode=0:0"
)
def test_a_range_with_a_raw_id_of_its_own_stays_with_its_array(cluster):
    assert cluster.runs("job_id, account") == [("100", "my acct")]
