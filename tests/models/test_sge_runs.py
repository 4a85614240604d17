"""Grid Engine, from lines to marts. Every expected value is worked out by hand from the lines above it."""

import json
from decimal import Decimal

import pytest

from log_lines import DAY, GIB, HOUR, SAMPLES, T, at, sge

log = pytest.mark.log
UNIVA_TAIL = "0:0:NONE:NONE:4096:2048:login1:/a\udcffb:qsub -l h_rt=1\udcff00\udcff00 x:100.5:77"
ACCOUNTING = (SAMPLES / "sge/accounting").read_text().splitlines()
REPORTING = (SAMPLES / "sge/reporting").read_text().splitlines()


def ocs(usage_key="eusage", **fields):
    usage = {"rusage": {"ru_wallclock": 100, "ru_utime": 1.5}, usage_key: {"cpu": 150.25, "maxvmem": 4096.0}}
    times = {"submission_time": T * 10**6, "start_time": (T + 10) * 10**6 + 250, "end_time": (T + 110) * 10**6 + 250}
    names = {"qname": "all.q", "hostname": "n1", "owner": "ann", "group": "lab", "job_name": "a:b", "category": ""}
    return json.dumps(
        {"job_number": 1, "slots": 2, "failed": 0, "exit_status": 0, "usage": usage} | times | names | fields
    )


@log(
    sge(1, slots=2, tail=""),
    sge(2, slots=2),
    sge(3, slots=2, tail="0:0:NONE"),
    sge(4, slots=2, unit=1000, tail="0:0:NONE:NONE:0:0:login1:NONE:NONE"),
    sge(5, slots=2, unit=1000, tail="0:0" + ":NONE" * 29),
    sge(6, slots=2, unit=10**6),
    ocs(job_number=7, start_time=(T + 10) * 10**6, end_time=(T + 110) * 10**6),
)
def test_dialects_mixed_in_one_file_give_the_same_run(cluster):
    assert (
        cluster.runs("submitted_at, started_at, ended_at, wait_seconds, core_seconds")
        == [(at(0), at(10), at(110), 10, 200)] * 7
    )


@log(sge(1, 0, 0.25, 10.75, unit=1000, slots=2, tail=f"7:{T * 1000 + 500}"))
def test_milliseconds_keep_their_fraction(cluster):
    assert cluster.runs("wait_seconds, core_seconds") == [(0.25, 21)]
    assert cluster.rows("fct_sge_event", "start_time, arid, ar_submission_time") == [(T + 0.25, 7, T + 0.5)]


@log(sge(9, task=3, cpu=37, maxvmem=43, priority=4294967291, slots=35, pe="smp", status=13))
def test_each_field_reaches_its_column(cluster):
    assert cluster.rows(
        "fct_sge_event",
        'qname, hostname, "group", owner, job_name, job_number, account, priority, failed, exit_status, ru_wallclock, '
        "ru_maxrss, ru_ixrss, ru_ismrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap, ru_inblock, ru_oublock, "
        "ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw, project, department, granted_pe, slots, task_number, "
        "pe_taskid, maxvmem, arid",
    ) == [
        ("all.q", "n1", "lab", "ann", "sim", 9, "sge", -5, 0, 13, 100, *range(17, 32),
         None, "dept", "smp", 35, 3, None, 43, None)
    ]  # fmt: skip
    assert cluster.rows("fct_sge_event", "ru_utime, ru_stime, cpu, mem, io, iow") == [
        tuple(map(Decimal, ("1.5", "2.5", "37", "0.38", "0.39", "0.41")))
    ]


@log(sge(1, unit=1000, tail=UNIVA_TAIL).encode(errors="surrogateescape") + b"\n")
def test_univa_writes_colons_as_0xff(cluster):
    assert cluster.rows("fct_sge_event", "cwd, submit_cmd, maxrss, submit_host, wallclock, ioops") == [
        ("/a:b", "qsub -l h_rt=1:00:00 x", 4096, "login1", 100.5, 77)
    ]


@log(
    sge(1, name="a:1:2:b", maxvmem=5),
    sge(2, category="-l cpu=24:00:00,h_rt=60", maxvmem=5),
    sge(3, name="x:y", category="-l tag=a:b", maxvmem=5, pe_task="", tail="0:0:NONE"),
    sge(4, cpu="0,5", maxvmem=5),
)
def test_stray_colons_and_decimal_commas_shift_nothing(cluster):
    assert cluster.rows("fct_sge_event", "job_number, job_name, category, cpu, maxvmem") == [
        (1, "a:1:2:b", None, 0, 5),
        (2, "sim", "-l cpu=24:00:00,h_rt=60", 0, 5),
        (3, "x:y", "-l tag=a:b", 0, 5),
        (4, "sim", None, Decimal("0.5"), 5),
    ]


@log(ocs(), ocs("usage", job_number=2, pe_taskid="NONE"))
@log(ocs(time=5, type="acct"), json.dumps({"time": 5, "type": "new_job", "job_number": 3}))
def test_json_lines_and_their_reporting_copy(cluster):
    assert cluster.runs("job_id, job_name, wait_seconds, core_seconds, cpu_seconds, max_memory_bytes, outcome") == [
        (job, "a:b", 10.00025, 200, 150.25, 4096, "completed") for job in "12"
    ]


@log(
    sge(
        category="-U x -q a.q,b.q -l arch=lx-*,calendar=night,h_core=0,h_cpu=::50,h_data=1g,h_fsize=1T,h_rss=0x100,"
        "h_rt=1:30:00,h_stack=8192K,h_vmem=1.5G,hostname=n*,min_cpu_interval=0:5:0,notify=60,qname=a.q,s_core=010,"
        "s_cpu=40,s_data=2k,s_fsize=1t,s_rss=3M,s_rt=INFINITY,s_stack=5,s_vmem=1000m,seq_no=4,tmpdir=/t "
        "-soft -l h_rt=60,fast -pe sm* 2-6",
        pe="smp",
        slots=4,
    )
)
def test_requests_fill_every_column_in_seconds_and_bytes(cluster):
    expected = {
        "arch": "lx-*", "calendar": "night", "h_core": 0, "h_cpu": 50, "h_data": 10**9, "h_fsize": 2**40, "h_rss": 256,
        "h_rt": 5400, "h_stack": 8 * 2**20, "h_vmem": 1.5 * GIB, "hostname": "n*", "min_cpu_interval": 300,
        "notify": 60, "qname": "a.q", "s_core": 8, "s_cpu": 40, "s_data": 2000, "s_fsize": 10**12, "s_rss": 3 * 2**20,
        "s_rt": None, "s_stack": 5, "s_vmem": 10**9, "seq_no": 4, "tmpdir": "/t", "slots": "2-6",
    }  # fmt: skip
    (row,) = cluster.rows("fct_sge_event", ", ".join(f"resource_list_{name}" for name in expected))
    assert dict(zip(expected, row, strict=True)) == expected
    assert cluster.rows("fct_sge_event", "unlimited_requests, requested_queues") == [("s_rt", "a.q,b.q")]
    assert cluster.rows("fct_sge_request", "resource_name, requested", "not is_hard") == [
        ("fast", "TRUE"),
        ("h_rt", "60"),
    ]
    assert cluster.runs("requested_cores, requested_memory_bytes, requested_wall_seconds") == [(2, 6 * GIB, 5400)]


def parallel(job, category, **fields):
    return sge(job, category=f"{category} -pe mpi 4", pe="mpi", slots=4, **fields)


@log(
    parallel(1, "-scope global -hard -l h_rt=600 -scope global -soft -l h_rt=5 -scope master -hard -l gpu=2"),
    parallel(2, "-scope master -hard -l h_rt=100,h_vmem=4G -scope slave -hard -l h_vmem=1G", failed=100, status=137),
    parallel(3, "-scope master -hard -l h_vmem=4G -scope slave -hard -l h_vmem=1G", status=137, maxvmem=7 * GIB),
    parallel(4, "-scope master -hard -l h_vmem=4G -scope slave -hard -l h_vmem=1G", status=137, maxvmem=5 * GIB),
)
def test_master_and_slave_requests_count_for_their_own_slots(cluster):
    assert cluster.runs("requested_wall_seconds, requested_memory_bytes, gpus, is_estimated, outcome") == [
        (600, None, 2, False, "completed"),
        (100, (4 + 3) * GIB, 0, False, "timeout"),
        (None, (4 + 3) * GIB, 0, False, "out_of_memory"),
        (None, (4 + 3) * GIB, 0, False, "failed"),
    ]
    assert cluster.rows("fct_sge_event", "resource_list_h_rt", order="job_number") == [600, None, None, None]


ON_FOUR_SLOTS = [
    parallel(1, "-l gpu=2"),
    parallel(2, "-l gpu=0.25"),
    parallel(3, "-scope master -hard -l gpu=2 -scope slave -hard -l gpu=1"),
]


@pytest.mark.parametrize(
    ("gpus", "is_guess"),
    [
        pytest.param([2, 1, 2 + 3], True, marks=log(*ON_FOUR_SLOTS)),
        pytest.param([8, 1, 2 + 3], False, marks=log(*ON_FOUR_SLOTS, settings='gpu_request = "per_slot"')),
        pytest.param([2, 0.25, 2 + 1], False, marks=log(*ON_FOUR_SLOTS, settings='gpu_request = "per_job"')),
    ],
)
def test_gpus_on_several_slots_are_a_guess_until_the_site_says_how_they_count(cluster, gpus, is_guess):
    assert cluster.runs("gpus, is_estimated, is_gpu_count_guessed") == [(each, is_guess, is_guess) for each in gpus]


def gpu_request(category, gpus):
    return pytest.param(gpus, marks=log(sge(category=category)), id=category)


@pytest.mark.parametrize(
    "gpus",
    [
        gpu_request("-l gpus=2(V100)", 2),
        gpu_request("-l gpu=1,gpu_mem=8G", 1),
        gpu_request("-soft -l gpu=1", 0),
        gpu_request("-q gpu.q -l hostname=gpu01,use_gpu=FALSE,vgpu=0", 0),
        gpu_request("-l gpu=0,gpu_type=a100", 0),
        gpu_request("-l gpu=TRUE", None),
        gpu_request("-l gpu_type=a100", None),
        gpu_request("-l gpu=0,nvidia_GPU=2", None),
    ],
)
def test_a_gpu_request_is_counted_or_unknown(cluster, gpus):
    assert cluster.runs("gpus, is_estimated, data_warning is not null") == [(gpus, False, gpus is None)]


@log(
    sge(category="-l cuda=2,gpu=9 -pe smp 4", pe="smp", slots=4),
    settings='gpu_resource = "cuda"\ngpu_request = "per_slot"',
)
def test_a_site_can_name_its_gpu_resource_and_count_it_per_slot(cluster):
    assert cluster.runs("gpus") == [8]


@log(
    sge(7),
    sge(7, 400 * DAY, 400 * DAY + 10, 400 * DAY + 60),
    sge(8, failed=25, status=99),
    sge(8, 400 * DAY, 400 * DAY + 10, 400 * DAY + 60),
)
def test_a_wrapped_job_number_is_a_new_job(cluster):
    assert (
        cluster.runs("attempt, is_last_attempt, wait_seconds, core_seconds")
        == [(1, True, 10, 100), (1, True, 10, 50)] * 2
    )


@log(*[sge(1, 0, None, None, failed=28)] * 3, sge(1, 0, 500, 600))
def test_identical_failed_starts_are_attempts_of_one_job(cluster):
    assert cluster.runs("attempt, is_last_attempt, outcome, wait_seconds, core_seconds") == [
        *[(attempt, False, "failed", None, None) for attempt in (1, 2, 3)],
        (4, True, "completed", 500, 100),
    ]
    assert cluster.days("jobs_submitted, jobs_started, jobs_ended") == [("2024-03-01", 1, 1, 1)]


@log(sge(1, None, None, None, failed=8, slots=0, host="UNKNOWN", queue="UNKNOWN"))
def test_a_job_with_no_times_has_no_date(cluster):
    assert cluster.runs("submitted_at, started_at, ended_at, cores, exit_code, queue_key") == [(*[None] * 5, -1)]
    assert cluster.days("jobs_submitted, jobs_started, jobs_ended, core_seconds") == [(None, 1, 0, 1, None)]
    assert cluster.hosts() == []


@log(
    sge(1, 11, 11, 15, pe="mpi", slots=4, pe_task="1.n2", host="n2", cpu=3, maxvmem=10),
    sge(1, None, 11, 16, pe="mpi", slots=4, pe_task="1.n3", host="n3", cpu=4, maxvmem=20),
    sge(1, 12, 12, 16, pe="mpi", slots=4, pe_task="2.n3", host="n3", cpu=5, maxvmem=30),
    sge(1, 0, 10, 17, pe="mpi", slots=4, cpu=1, maxvmem=40),
    sge(1, 900, 901, 905, pe="mpi", slots=4, pe_task="1.n9", host="n9", cpu=99),
)
def test_sub_tasks_add_cpu_and_hosts_but_no_slots(cluster):
    assert cluster.runs("core_seconds, cpu_seconds, nodes, max_memory_bytes, wait_seconds") == [(28, 13, 3, 100, 10)]
    assert cluster.hosts() == [("n1", None), ("n2", None), ("n3", None)]
    assert cluster.rows("fct_sge_event", "hostname", "run_key is null") == ["n9"]


@log(sge(1, pe="mpi", slots=64), sge(2, host="n2"))
def test_a_parallel_job_without_sub_tasks_has_an_unknown_node_count(cluster):
    assert cluster.runs("nodes") == [None, 1]
    assert cluster.hosts() == [("n1", None), ("n2", 1)]


@log(sge(1, task=1), sge(1, task=2, failed=25), sge(1, 110, 120, 130, task=2))
def test_each_array_task_is_a_job(cluster):
    assert cluster.runs("array_index, attempt, is_last_attempt") == [(1, 1, True), (2, 1, False), (2, 2, True)]


@log(sge(1, 0, 0, HOUR, failed=25, status=99), sge(1, HOUR, 10 * HOUR, 11 * HOUR, host="n2"))
def test_a_rescheduled_job_is_charged_both_hours_and_counted_once(cluster):
    assert cluster.runs("attempt, outcome, wait_seconds, nodes") == [
        (1, "requeued", 0, 1),
        (2, "completed", 9 * HOUR, 1),
    ]
    assert cluster.days("core_seconds, jobs_submitted, jobs_started, jobs_ended") == [("2024-03-01", 2 * HOUR, 1, 1, 1)]


@log(sge(1, failed=19), sge(1, 0, 200, 300))
def test_a_rerun_after_a_lost_host_waits_from_the_first_attempts_end(cluster):
    assert cluster.runs("attempt, outcome, wait_seconds") == [(1, "node_failure", 10), (2, "completed", 90)]


def ending(expected, **fields):
    return pytest.param(expected, marks=log(sge(**fields)), id=str(fields))


@pytest.mark.parametrize(
    "expected",
    [
        ending(("failed", 2, None), status=2),
        ending(("failed", 137, None), status=137),
        ending(("failed", None, 11), failed=100, status=139),
        ending(("cancelled", None, 9), failed=100, status=137, category="-l h_rt=3600"),
        ending(("cancelled", None, 15), failed=100, status=143, tail="0:0:NONE:ann@login1"),
        ending(("timeout", None, 9), failed=100, status=137, category="-l h_rt=100"),
        ending(("timeout", None, 10), failed=100, status=138, category="-l h_rt=600,s_rt=100"),
        ending(("timeout", None, 9), failed=37, status=137, category="-l h_cpu=50,h_rt=600", cpu=51),
        ending(("out_of_memory", None, 9), failed=37, status=137, category="-l h_vmem=1G", maxvmem=GIB + 1),
        ending(("timeout", None, 12), failed=100, status=140, category="-l h_rt=99"),
        ending(("out_of_memory", None, 12), failed=100, status=140, category="-l h_vmem=1G", maxvmem=GIB + 1),
        ending(("cancelled", None, 12), failed=100, status=140, category="-l h_rt=600"),
        ending(("timeout", 138, None), status=138, category="-l h_rt=160,s_rt=99"),
        ending(("failed", 138, None), status=138, category="-l h_rt=600"),
        ending(("failed", 1, None), status=1, category="-l h_rt=100"),
        ending(("failed", 100, None), failed=30, status=100),
        ending(("failed", 0, None), failed=77),
        ending(("timeout", None, 9), failed=44, status=137),
        ending(("out_of_memory", None, 9), failed=46, status=137),
        ending(("out_of_memory", None, 24), failed=100, status=152, category="-l s_vmem=1G", maxvmem=GIB + 1),
        ending(("cancelled", None, 9), failed=100, status=137, category="-l h_rt=0,h_vmem=0"),
    ],
)
def test_exit_codes(cluster, expected):
    assert cluster.runs("outcome, exit_code, signal") == [expected]


@log(sge(1, 0, 500, 100, wall=50), sge(2, wall=-5), sge(3, end=5 * 10**9, wall=100), sge(4, cpu="-nan"))
def test_impossible_values_are_flagged_and_left_out(cluster):
    assert cluster.runs("ended_at, core_seconds, cpu_seconds, data_warning") == [
        (None, 50, 0, "it ends before it starts"),
        (at(110), 100, 0, "the elapsed time is impossible"),
        (None, 100, 0, "a time is past the year 2100"),
        (at(110), 100, None, None),
    ]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param("accounting", marks=log(*ACCOUNTING)),
        pytest.param("reporting", marks=log(*REPORTING)),
        pytest.param("both", marks=[log(*ACCOUNTING), log(*REPORTING)]),
    ],
)
def test_a_real_cluster_agrees_with_qacct(cluster, files):
    qacct = [line.split() for line in (SAMPLES / "sge/qacct-o.txt").read_text().splitlines()[2:]]
    events = cluster.rows("fct_sge_event", "owner, ru_wallclock, cpu")
    assert len(events) == 82
    for owner, wallclock, _, _, cpu, *_ in qacct:
        assert sum(row[1] for row in events if row[0] == owner) == int(wallclock)
        assert round(sum(row[2] for row in events if row[0] == owner), 3) == Decimal(cpu)
    assert cluster.rows("fct_job_run", "wait_seconds, wall_seconds", "job_name = 'over_midnight'") == [(0, 103)]


@log(f"{T + 150}:acct:" + sge(1, 0, 100, 150, wall=140, cpu=1))
def test_a_lone_last_piece_gets_its_start_and_cpu_from_whole_job_totals(cluster):
    assert cluster.runs("started_at, wait_seconds, wall_seconds, cpu_seconds") == [(at(10), 10, 140, 1.5 + 2.5)]


@log(
    *[
        sge(1, start, start, start + 10, pe="mpi", slots=2, pe_task=f"{start}.n1", maxvmem=GIB)
        for start in (20, 30, 40)
    ],
    sge(1, pe="mpi", slots=2, maxvmem=5, failed=100, status=137, category="-l h_vmem=1G"),
)
def test_sub_tasks_that_follow_one_another_do_not_add_their_memory(cluster):
    assert cluster.runs("max_memory_bytes, outcome") == [(GIB + 5, "cancelled")]
