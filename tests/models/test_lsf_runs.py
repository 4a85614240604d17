import pytest

from log_lines import DAY, GIB, TAIL_5, TAIL_7, TAIL_9, TAIL_10, at, lsf

log = pytest.mark.log


@log(
    *(lsf(job, tail=tail) for job, tail in enumerate([TAIL_5, TAIL_7, TAIL_9, TAIL_10, TAIL_10 + ' 9 "new" "fields"']))
)
def test_versions_5_to_10_and_unknown_trailing_fields(cluster):
    assert (
        cluster.runs("user_name, account, wait_seconds, core_seconds, cpu_seconds, max_memory_bytes, outcome")
        == [("ann", "proj", 10, 100, 10, 2048 * 1024, "completed")] * 5
    )
    assert cluster.rows("fct_lsf_job", "job_number, sla, run_limit_seconds, run_time_seconds, max_swap_bytes") == [
        (0, None, None, None, None),
        (1, "gold", None, None, None),
        *[(job, "gold", 3600, 95, None) for job in (2, 3, 4)],
    ]


@log(lsf(name='say ""hi"" '), lsf(2, tail=TAIL_7.replace("1 1032", "many 1032") + " 0 3600"))
def test_doubled_quotes_and_a_tail_that_does_not_parse(cluster):
    assert cluster.rows("fct_lsf_job", "job_name, command, cwd, run_limit_seconds") == [
        ('say "hi" ', 'run "x y" ; 3', "C:\\dir", 3600),
        ("sim", 'run "x y" ; 3', "C:\\dir", None),
    ]


@log(lsf(hosts=("16*a", "b", "2*a", "b")))
def test_slots_come_from_the_hosts_not_the_request(cluster):
    assert cluster.runs("cores, nodes, requested_cores") == [(20, 2, 4)]
    assert cluster.hosts() == [("a", 18), ("b", 2)]


@log(
    lsf(1, status=32, exit=32512),
    lsf(2, status=32, exit=139),
    lsf(3, status=32, exit=35840, reason=5),
    lsf(4, status=32, exit=9, reason=16),
    lsf(5, status=32, exit=33280, reason=14),
    lsf(6, status=192),
)
def test_wait_statuses_and_termination_reasons(cluster):
    assert cluster.runs("outcome, exit_code, signal") == [
        ("failed", 127, None),
        ("failed", None, 11),
        ("timeout", 140, None),
        ("out_of_memory", None, 9),
        ("cancelled", 130, None),
        ("completed", 0, None),
    ]


@log(
    lsf(index=1),
    lsf(start=None, hosts=(), index=-1, status=32, reason=15, ranges="2 2 10 2 20 21 1"),
    lsf(start=None, hosts=(), index=-1, status=32, ranges="1 3 9 2"),
)
def test_index_ranges_are_jobs_that_never_started(cluster):
    assert cluster.runs("array_index, started_at, ended_at, wall_seconds, outcome") == [
        (1, at(10), at(110), 100, "completed"),
        *[(None, None, at(110), None, "cancelled")] * 2,
    ]
    assert cluster.rows("fct_lsf_job", "index_ranges", "array_index is null") == ["2-10:2,20-21:1", "3-9:2"]


@log(lsf(status=32, reason=11), lsf(start=150, end=200), lsf(submit=400 * DAY, start=400 * DAY, end=400 * DAY + 5))
def test_requeues_and_reused_ids(cluster):
    assert cluster.runs("attempt, outcome, wait_seconds") == [
        (1, "requeued", 10),
        (2, "completed", 40),
        (1, "completed", 0),
    ]


REQUEST = lsf(hosts=("2*a", "2*b"), request="rusage[mem=512:ngpus_physical=2.00]")


@pytest.mark.parametrize(
    "memory",
    [
        pytest.param(None, marks=log(REQUEST)),
        pytest.param(1024 * GIB, marks=log(REQUEST.replace("=512:", "=512GB/host:"))),
        pytest.param(2 * GIB, marks=log(REQUEST, settings='memory_unit = "MB"\nmemory_request = "per_slot"')),
    ],
)
def test_gpus_are_an_estimate_and_memory_needs_the_sites_unit(cluster, memory):
    assert cluster.runs("gpus, is_estimated, requested_memory_bytes") == [(4, True, memory)]


def gpu_request(request, gpus, **options):
    return pytest.param(gpus, marks=log(lsf(hosts=("3*a", "3*b"), request=request), **options), id=request)


@pytest.mark.parametrize(
    "gpus",
    [
        gpu_request("rusage[mem=9,ngpus_excl_p=2]", 4),
        gpu_request("select[ngpus>0] rusage [ngpus_shared=1.00]", 2),
        gpu_request("rusage[ngpus_excl_t=1:ngpus_excl_p=2]", 6),
        gpu_request("rusage[ngpus_physical=1.00:ngpus_excl_p=1.00]", 2),
        gpu_request("rusage[ngpus_physical=1.00/task]", 6),
        gpu_request("rusage[ngpus_physical=1.00:mig=3/3]", 2),
        gpu_request("rusage[cards=3/job]", 3, settings='gpu_resource = "cards"'),
        gpu_request("select[hname!=gpu01] rusage[ngpus_excl_p=0]", 0),
        gpu_request("rusage[a100_gpu=2]", None),
        gpu_request("select[ngpus>0]", None),
        gpu_request("rusage[ngpus_shared=24]", None),
        gpu_request("rusage[ngpus_excl_p=1 || ngpus_shared=2]", None),
        gpu_request("1*{rusage[mem=9]} + 5*{rusage[ngpus_physical=1]}", None),
    ],
)
def test_each_spelling_of_gpus_on_two_hosts_of_three_slots(cluster, gpus):
    assert cluster.runs("gpus, is_estimated, data_warning is not null") == [(gpus, bool(gpus), gpus is None)]


@log(lsf(request="rusage[ngpus_excl_p=2.00]").replace("=2.00]", "=1]", 1))
def test_the_effective_request_beats_the_users(cluster):
    assert cluster.runs("gpus") == [2]
