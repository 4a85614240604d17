"""PBS, from lines to marts. Every expected value is worked out by hand from the lines above it."""

import pytest

from log_lines import DAY, GIB, HOUR, T, at, ended, pbs, started

log = pytest.mark.log
PRO, TORQUE = "run_count=1", "owner=ann@login1"


def case(expected, line):
    return pytest.param(expected, marks=log(line), id=line.split(" start=")[1][11:70])


@pytest.mark.parametrize(
    "expected",
    [
        case([("a", 2), ("b", 1)], ended(hosts="a/0+b/0+a/7")),
        case([("a", 17), ("b", 1)], ended(hosts="a/0-15,17+b/3")),
        case([("a", 32), ("b", 1)], ended(hosts="a/0*16+a/1*16+b/34")),
        case([("a", 48)], ended(hosts="a/0*0", more="exec_vnode=(a[1]:mem=9kb:ncpus=24+a[0]:ncpus=24)")),
        case([("a", 8), ("b", 0)], ended(hosts="a/0*8+b/1*0", more="exec_vnode=(v1:ncpus=8)+(v2:mem=1kb)")),
        case([("a", 2), ("b", 3)], ended(hosts="", more="exec_vnode=(a:ncpus=2)+(b[0]:ncpus=3)")),
    ],
)
def test_each_exec_host_notation(cluster, expected):
    cores = sum(cores for _, cores in expected)
    assert cluster.hosts() == expected
    assert cluster.runs("cores, nodes, core_seconds, is_estimated") == [(cores, len(expected), cores * 100, False)]


@log(
    ended(hosts="a/4", more="total_execution_slots=4"), ended(job="2", hosts="", more="Resource_List.nodes=2:ppn=4+n7")
)
def test_cores_without_a_usable_exec_host(cluster):
    assert cluster.runs("cores, nodes, is_estimated") == [(4, 1, False), (9, None, True)]


@pytest.mark.parametrize(
    "expected",
    [
        case(4, ended(more="exec_vnode=(a:ncpus=1:ngpus=2+b:ngpus=2) Resource_List.ngpus=1")),
        case(8, ended(more="Resource_List.nodes=2:ppn=4:gpus=2+4:ppn=1:gpus=1")),
        case(7, ended(more="Resource_List.select=3:ncpus=1:ngpus=2+ngpus=1")),
        case(2, ended(more="Resource_List.nodes=1:ppn=28 Resource_List.gpu=2")),
        case(4, ended(more="Resource_List.nodect=1:ppn=24:gpu=4:gpu")),
        case(5, ended(more="Resource_Request_2.0=-L tasks=2:lprocs=1:gpus=2 -L tasks=1:gpus=1")),
        case(0, ended(more="Resource_List.nodes=1:gpu")),
        case(0, ended(more="Resource_List.ngpus=0 Resource_List.gpu_type=a100 Resource_List.gpu_mem=0kb")),
        case(0, ended(hosts="gpu1/0", more="exec_vnode=(gpu1:ncpus=1:ngpus=0) Resource_List.host=gpu1")),
        case(2, ended(more="Resource_List.ngpus=2 Resource_List.gpu_mem=16gb")),
        case(None, ended(more="Resource_List.ngpus=many")),
        case(None, ended(more="Resource_List.nvGPUs=2 Resource_List.ngpus=0")),
        case(None, ended(more="Resource_List.select=2:ncpus=1:gpu_a100=1")),
        case(None, ended(more="exec_vnode=(a:ncpus=1:ngpus=0:vgpu=1)")),
        case(None, ended(more="Resource_List.gres=gpu:2")),
        pytest.param(6, marks=log(ended(more="Resource_List.select=2:vgpu=3"), settings='gpu_resource = "vgpu"')),
        pytest.param(3, marks=log(ended(more="Resource_List.cards=3"), settings='gpu_resource = "cards"')),
    ],
)
def test_gpus(cluster, expected):
    assert cluster.runs("gpus, data_warning is not null") == [(expected, expected is None)]


def cray(job, request, hosts="login/0"):
    listed = " ".join(f"Resource_List.{pair}" for pair in f"ncpus=1 {request}".split())
    return ended(job=job, hosts=hosts, more=f"{listed} resources_used.cput=3")


@log(
    cray("1", "mppwidth=50 mppnppn=24 mppmem=1gb"),
    cray("2", "mppwidth=8 mppdepth=6 mppnppn=4 mppnodect=-1"),
    cray("3", "mppwidth=48 mppnodect=3"),
    cray("4", "mppwidth=48"),
    cray("5", "mppwidth=0"),
    cray("6", "mppwidth=48 mppnppn=24", hosts="nid1/0*24+nid2/0*24"),
)
def test_a_cray_jobs_size_is_its_mppwidth_and_not_its_service_node(cluster):
    assert cluster.runs("core_seconds, requested_cores, nodes, cpu_seconds, requested_memory_bytes") == [
        (5000, 50, 3, None, 50 * GIB),
        (4800, 48, 2, None, None),
        (4800, 48, 3, None, None),
        (4800, 48, None, None, None),
        (100, 1, 1, 3, None),
        (4800, 48, 2, 3, None),
    ]
    assert cluster.hosts() == [("login", 1), ("nid1", 24), ("nid2", 24)]


@log(
    ended(0, HOUR, job="1", wall="03:00:00", hosts="a/0-1", more=f"{TORQUE} resources_used.cput=05:00:00"),
    ended(0, 60, job="2", wall="00:05:00", more="resources_used.cput=50"),
    ended(0, 10 * HOUR, job="3", wall="10:30:00", more="resources_used.cput=50"),
)
def test_a_scaled_wall_time_gives_way_to_end_minus_start(cluster):
    assert cluster.runs("core_seconds, cpu_seconds, data_warning is not null") == [
        (2 * HOUR, None, True),
        (300, 50, False),
        (10.5 * HOUR, 50, False),
    ]


@log(
    ended(
        job="123456789012[4].pbs-head.example",
        hosts="a/0-3",
        wall="582:00:01",
        more='account="x user=b" project=\'say "hi" now\' owner=ann@login1 session=77 Error_Path=/e Output_Path=/o '
        "Resource_List.nodes=1:ppn=4 Resource_List.neednodes=a:ppn=4 Resource_List.procs=4 Resource_List.ncpus=17280 "
        "Resource_List.nodect=1 Resource_List.pcput=30:00 Resource_List.cput=1725002 Resource_List.walltime=600:00:00 "
        'Resource_List.mem=2TB Resource_List.pmem=256kw Resource_List.site="a b;c" user=mallory odd=1=2 '
        "resources_used.cput=01:00:01.4 resources_used.mem=12.5M resources_used.vmem=3000",
    )
)
def test_each_key_reaches_its_column_with_its_unit(cluster):
    expected = {
        "job_id": 123456789012, "job_array_index": 4, "host": "pbs-head.example", "queue": "batch", "user": "ann",
        "group": "lab", "ctime": at(0), "qtime": at(0), "etime": at(0), "start": at(10), "end": at(110),
        "exit_status": 0, "session": 77, "jobname": "sim", "owner": "ann@login1", "account": "x user=b",
        "project": 'say "hi" now', "error_path": "/e", "output_path": "/o", "exec_host": "a/0-3",
        "resources_used_vmem": 2, "resources_used_mem": 12800, "resources_used_walltime": 582 * HOUR + 1,
        "resources_used_nodes": 1, "resources_used_cpus": 4, "resources_used_cput": 3601,
        "resource_list_nodes": "1:ppn=4", "resource_list_procs": "4", "resource_list_neednodes": "a:ppn=4",
        "resource_list_pcput": 1800, "resource_list_cput": 1725002, "resource_list_walltime": 600 * HOUR,
        "resource_list_ncpus": 17280, "resource_list_nodect": 1, "resource_list_mem": 2**31, "resource_list_pmem": 2048,
    }  # fmt: skip
    (row,) = cluster.rows("fct_pbs_event", ", ".join(f'"{name}"' for name in expected))
    assert dict(zip(expected, row, strict=True)) == expected
    assert cluster.rows(
        "fct_pbs_attribute",
        "attribute_name, attribute_value",
        "attribute_name in ('Resource_List.site', 'user', 'odd')",
    ) == [("Resource_List.site", "a b;c"), ("odd", "1=2"), ("user", "mallory")]


@log(
    ended(job="1", more="Resource_List.ncpus=1 Resource_List.nodes=1:ppn=4 Resource_List.pmem=1gb"),
    ended(job="2", more="Resource_List.select=2:ncpus=8+4 Resource_List.mem=3gb"),
)
def test_requests_are_for_the_whole_job(cluster):
    assert cluster.runs("requested_cores, requested_memory_bytes") == [(4, 4 * GIB), (20, 3 * GIB)]


@log(ended(job="1", wall="00:00:40"), ended(job="2", wall=None), ended(job="3", wall="-342359:-42:-21"))
def test_the_servers_own_clock_comes_first_and_missing_usage_is_null(cluster):
    assert cluster.runs("wall_seconds, cpu_seconds, max_memory_bytes, data_warning is not null") == [
        (40, None, None, False),
        (100, None, None, False),
        (100, None, None, True),
    ]


@log(
    pbs("Q", 0, "queue=batch", job="5[].srv"),
    ended(job="5[].srv", hosts="", wall=None, more="array_indices=1-2 run_count=0 Resource_List.ncpus=1"),
    ended(job="5[0].srv"),
    ended(job="5[1].srv"),
    pbs("Q", 0, "queue=batch", job="6.my-srv"),
    ended(job="6-4.my-srv"),
    pbs("D", 200, "requestor=ann@login1", job="6.my-srv"),
)
def test_array_parents_are_not_jobs(cluster):
    assert cluster.runs("job_id, array_index") == [("5", 0), ("5", 1), ("6", 4)]


@log(
    started(10, hosts="a/0*4"),
    ended(10, 70, hosts="a/0*4", record_type="R", status=-3, wall="00:00:50", more=PRO),
    ended(10, 70, hosts="a/0*4", record_type="R", wall=None, more=PRO),
    started(100, hosts="b/0*4"),
    ended(100, 300, hosts="b/0*4", more="run_count=2"),
)
def test_pro_charges_a_requeued_attempt_once(cluster):
    assert cluster.runs("attempt, is_last_attempt, outcome, core_seconds, wait_seconds, is_estimated") == [
        (1, False, "requeued", 200, 10, False),
        (2, True, "completed", 800, 30, False),
    ]
    assert cluster.rows("fct_pbs_event", "record_type", "run_key is null") == []


def torque_requeue(zone):
    return (
        started(10, hosts="a/0-1", zone=zone),
        pbs("R", 70, zone=zone),
        started(70, hosts="a/0-1", zone=zone),
        ended(70, 300, hosts="a/0-1", zone=zone),
    )


@pytest.mark.parametrize(
    "zone",
    [
        pytest.param("given", marks=log(*torque_requeue("Asia/Kolkata"), zone="Asia/Kolkata")),
        pytest.param("wrong", marks=log(*torque_requeue("America/Chicago"))),
    ],
)
def test_torque_requeues_are_estimated_from_the_stamp(cluster, zone):
    assert cluster.runs("outcome, core_seconds, is_estimated") == [("requeued", 120, True), ("completed", 460, False)]


FALL_BACK = 1730613600 - T  # 2024-11-03 06:00 UTC, when New York's 02:00 becomes 01:00.
NY = {"zone": "America/New_York"}


@log(started(FALL_BACK - 600, **NY), pbs("R", FALL_BACK + 600, **NY), **NY)
def test_a_requeue_in_the_repeated_hour_comes_after_its_start(cluster):
    assert cluster.runs("wall_seconds") == [1200]


@log(started(10), ended(10, 50, status=271), pbs("R", 51), started(60), started(80), ended(80, 100), ended(80, 100))
def test_torque_can_end_one_job_twice(cluster):
    assert cluster.runs("attempt, outcome, core_seconds, wait_seconds") == [
        (1, "requeued", 40, 10),
        (2, "completed", 20, 30),
    ]


@log(
    pbs("Q", 0, "queue=route", zone="Europe/Rome"),
    pbs("Q", 1, "queue=batch", zone="Europe/Rome"),
    *[pbs("D", 500, "requestor=root@head", zone="Europe/Rome")] * 2,
    zone="Europe/Rome",
)
def test_a_job_deleted_in_the_queue_never_started_and_has_no_known_user(cluster):
    assert cluster.runs(
        "outcome, submitted_at, started_at, ended_at, queue_name, user_name, user_key, wait_seconds"
    ) == [("cancelled", at(0), None, at(500), "batch", None, -1, None)]
    assert cluster.rows("fct_pbs_event", "requestor", "record_type = 'D'") == ["root@head"] * 2


@log(
    pbs("Q", 0, f"user=bob group=lab queue=batch ctime={T} qtime={T} etime=0 Resource_List.ncpus=8"),
    pbs("A", 60, "Job deleted as result of dependency on job 0.srv"),
    pbs("D", 60, "requestor=ann@login1", job="2.srv"),
    ended(None, 60, job="2.srv", hosts="", wall=None, status=271),
)
def test_other_ways_to_end_without_starting(cluster):
    assert cluster.runs("user_name, outcome, eligible_at, started_at, cores, requested_cores") == [
        ("bob", "cancelled", None, None, None, 8),
        ("ann", "cancelled", at(0), None, None, None),
    ]


@log(
    pbs("Q", 0, "queue=batch", job="1"),
    started(job="2"),
    started(job="3"),
    pbs("D", 50, "requestor=ann@login1", job="3"),
    pbs("Q", 0, "queue=batch", job="4"),
    pbs("M", 5, "destination=q@other", job="4"),
)
def test_queued_running_and_moved_jobs_are_not_runs(cluster):
    assert cluster.runs("job_id") == []
    assert len(cluster.rows("fct_pbs_event", "pbs_event_id")) == 6


@log(started(10), pbs("R", 70), pbs("D", 90, "requestor=ann@login1"))
def test_a_requeued_job_deleted_in_the_queue_ends_there(cluster):
    assert cluster.runs("attempt, outcome, ended_at, user_name") == [
        (1, "requeued", at(70), "ann"),
        (2, "cancelled", at(90), "ann"),
    ]


@log(
    pbs("Q", 0, "queue=batch"),
    ended(),
    pbs("Q", 300 * DAY, "queue=batch"),
    pbs("D", 300 * DAY + 5, "requestor=ann@login1"),
    pbs("Q", 600 * DAY, "queue=batch"),
    ended(600 * DAY + 10, 600 * DAY + 20, submit=600 * DAY, status=1),
)
def test_a_reused_id_is_a_new_job(cluster):
    assert cluster.runs("attempt, is_last_attempt, outcome") == [
        (1, True, each) for each in ("completed", "cancelled", "failed")
    ]


@log(
    pbs("u", 40, f"ctime={T} start={T + 10} exec_host=a/0*8+b/0*8 resources_used.walltime=00:00:30"),
    pbs("e", 110, f"ctime={T} start={T + 10} exec_host=a/0*8 resources_used.walltime=00:01:10"),
    ended(hosts="a/0*8+b/0*8", wall="00:01:10"),
)
def test_a_job_that_gave_nodes_back_is_charged_by_phase(cluster):
    assert cluster.runs("cores, wall_seconds, core_seconds") == [(16, 100, 16 * 30 + 8 * 70)]


def releases(start, *, last="e", ending="E", first_wall=HOUR, zone="UTC"):
    """Four nodes of 8 cores and a GPU, of which one goes back after 1, 3 and 4 hours. The job ends after 4.5."""

    def placed(nodes):
        return "exec_vnode=" + "+".join(f"(n{node}:ncpus=8:ngpus=1)" for node in range(nodes))

    def phase(letter, hours, nodes, wall):
        message = f"ctime={T} start={T + start} {placed(nodes)} resources_used.walltime={wall}"
        return pbs(letter, start + round(hours * HOUR), message, zone=zone)

    return [
        *(phase("u", 1, 4, first_wall), phase("c", 1, 3, 0)),
        *(phase("u", 3, 3, 2 * HOUR), phase("c", 3, 2, 0)),
        *(phase("u", 4, 2, 2 * HOUR), phase("c", 4, 1, 0)),
        *[phase("e", 4.5, 1, 60)] * (last == "e"),
        ended(start, start + 16200, hosts="", more=placed(4), wall="09:00:00", record_type=ending, zone=zone),
    ]


SPRING = 29 * DAY + 11 * HOUR  # Two hours before Europe's clocks go forward.


@pytest.mark.parametrize(
    "suspended",
    [
        pytest.param(0, marks=log(*releases(0)), id="plain"),
        pytest.param(0, marks=log(*releases(0, zone="Asia/Tokyo")), id="wrong zone"),
        pytest.param(0, marks=log(*releases(SPRING, zone="Europe/Rome"), zone="Europe/Rome"), id="clock change"),
        pytest.param(0, marks=log(*releases(0, last="c", ending="R")), id="requeued"),
        pytest.param(600, marks=log(*releases(0, first_wall=3000)), id="suspended"),
    ],
)
def test_repeated_releases_are_timed_by_their_stamps(cluster, suspended):
    node_seconds = (4 * 1 + 3 * 2 + 2 * 1 + 1 * 0.5) * HOUR - 4 * suspended
    assert cluster.runs("wall_seconds, core_seconds, gpu_seconds, data_warning") == [
        (4.5 * HOUR - suspended, 8 * node_seconds, node_seconds, None)
    ]


@log(
    *[pbs(letter, 5) for letter in "QSRDACTazrucesMPpX"],
    pbs("L", 0, "floating license hour:1 day:2", job="license"),
    *[pbs(letter, 0, "requestor=ann@login1", job="R7.srv") for letter in "UYBKkFA"],
)
def test_every_job_record_type_is_an_event(cluster):
    assert cluster.rows("fct_pbs_event", "record_type") == sorted("QSRDACTazrucesMPpX")


@pytest.mark.parametrize(
    "expected",
    [
        case(("failed", 3, None), ended(status=3)),
        case(("failed", 139, None), ended(status=139)),
        case(("failed", None, 11), ended(status=267)),
        case(("failed", None, 9), ended(status=10009)),
        case(("cancelled", None, 15), ended(status=271)),
        case(("timeout", None, 15), ended(status=271, more="Resource_List.walltime=00:01:30")),
        case(("timeout", None, None), ended(status=-11, more=TORQUE)),
        case(("requeued", None, None), ended(status=-11, more=PRO)),
        case(("failed", None, None), ended(status=-11)),
        case(("out_of_memory", None, None), ended(status=-10, more=TORQUE)),
        case(("timeout", None, None), ended(status=-10, more=f"{TORQUE} Resource_List.walltime=90")),
        case(("failed", None, None), ended(status=-10, more=PRO)),
        case(("out_of_memory", None, None), ended(status=-27, more=PRO)),
        case(("timeout", None, None), ended(status=-29, more=PRO)),
        case(("node_failure", None, None), ended(status=-20, more=PRO)),
        pytest.param(("cancelled", 143, None), marks=log(started(), pbs("D", 109, "requestor=a@b"), ended(status=143))),
    ],
)
def test_each_dialects_exit_codes(cluster, expected):
    assert cluster.runs("outcome, exit_code, signal") == [expected]


@log(ended(status=-11, hosts="a/0+a/1", more=TORQUE), ended(status=-11, hosts="a/0*2", more=PRO, job="2.srv"))
def test_one_file_may_span_a_move_from_torque_to_pro(cluster):
    assert cluster.runs("outcome, core_seconds") == [("timeout", 200), ("requeued", 200)]


@log(
    *[
        line
        for job in range(12)
        for line in (
            pbs("Q", 0, "queue=route", job),
            pbs("Q", 0, "queue=batch", job),
            pbs("D", 9, "requestor=a@b", job),
        )
    ]
)
def test_a_routed_job_is_deleted_from_its_last_queue(cluster):
    assert cluster.runs("queue_name") == ["batch"] * 12


@log(
    *(started(10), pbs("R", 10), started(10), ended(10, 1010)),
    *(started(job="2"), pbs("D", 50, "requestor=a@b", "2"), pbs("R", 50, job="2"), ended(10, 50, status=271, job="2")),
)
def test_records_in_the_second_of_a_requeue_make_no_extra_attempt(cluster):
    assert cluster.runs("job_id, attempt, outcome") == [("1", 1, "completed"), ("2", 1, "requeued")]


LATER = 400 * DAY


@log(
    *(started(job="1"), pbs("Q", LATER, "queue=q", "1"), pbs("R", LATER + 5, job="1")),
    *(pbs("Q", 0, "queue=q", "2"), started(job="2"), pbs("Q", LATER, "queue=q", "2"), pbs("D", LATER + 5, "", "2")),
    *(ended(job="3"), pbs("Q", LATER, "queue=q", "3"), pbs("D", LATER + 5, "", "3")),
    ended(None, LATER + 5, submit=LATER, job="3", status=271, wall=None),
)
def test_a_reused_id_does_not_reach_back_to_a_job_that_never_ended(cluster):
    assert cluster.runs("job_id, submitted_at, outcome") == [
        ("2", at(LATER), "cancelled"),
        ("3", at(0), "completed"),
        ("3", at(LATER), "cancelled"),
    ]


@log(started(10, hosts="a/0-3", more="Resource_List.walltime=600"), pbs("A", HOUR))
def test_a_running_job_aborted_with_no_end_record_is_estimated_up_to_its_limit(cluster):
    assert cluster.runs("outcome, core_seconds, is_estimated") == [("cancelled", 2400, True)]


@log(started(FALL_BACK - 600, **NY), pbs("R", FALL_BACK + 600, **NY), pbs("D", FALL_BACK + 1200, "", **NY), **NY)
def test_a_deletion_in_the_repeated_hour_is_not_lost(cluster):
    assert cluster.rows("fct_job_run", "attempt, outcome") == [(1, "requeued"), (2, "cancelled")]
