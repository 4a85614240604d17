import polars as pl
import pytest
from polars.testing import assert_frame_equal

import jobmart
from jobmart.helpers.usage import STATISTICS, USAGE
from jobmart.store.catalogue import catalogue
from log_lines import GIB, HOUR, MIDNIGHT, ended, job, march, sacct

log = pytest.mark.log


def on_hosts(number, start, end, hosts, *, submit, more):
    start, end, submit = (MIDNIGHT + hours * HOUR for hours in (start, end, submit))
    return ended(start, end, submit=submit, hosts=hosts, more=more, job=f"{number}.srv")


# Job 1 holds 8 cores on two hosts from 22:00 to 02:00. Job 2 holds 2 cores and a GPU on one of them for the last hour.
TWO_JOBS = log(
    on_hosts(1, 22, 26, "a/0*6+b/0*2", submit=20, more="resources_used.cput=16:00:00 resources_used.mem=6gb "
             "resources_used.vmem=8gb Resource_List.mem=10gb"),
    on_hosts(2, 25, 26, "a/1*2", submit=22, more="resources_used.cput=01:00:00 resources_used.mem=2gb "
             "resources_used.vmem=4gb Resource_List.ngpus=1").replace("user=ann", "user=bob"),
    capacity=[",,2024-03-01,2024-03-02,10"],
    membership=[",ann,Physics,,,,Ann", ",bob,Physics,,,,Ann"],
    weights=[",,,,2024-01-01,,sum,2"],
)  # fmt: skip


@TWO_JOBS
def test_every_statistic(cluster):
    expected = {
        "jobs": 2, "jobs_started": 2, "jobs_submitted": 2, "jobs_running": 2, "runs": 2, "submissions": 2,
        "core_hours": 34, "gpu_hours": 1, "cpu_hours": 17, "node_hours": 9, "wall_hours": 5, "wait_hours": 5,
        "memory_gib_hours": 40, "busy_node_hours": 8, "node_measured_share": 1, "service_units": 68,
        "mean_core_hours": 17, "mean_gpu_hours": 0.5, "mean_cpu_hours": 8.5, "mean_node_hours": 4.5,
        "mean_wall_hours": 2.5, "mean_wait_hours": 2.5, "max_core_hours": 32, "max_cpu_hours": 16,
        "mean_cores": 5, "min_cores": 2, "max_cores": 8, "mean_gpus": 0.5, "max_gpus": 1, "mean_nodes": 1.5,
        "max_nodes": 2, "mean_cores_by_core_hours": (8 * 32 + 2 * 2) / 34, "mean_cores_by_gpu_hours": 2,
        "mean_gpus_by_gpu_hours": 1, "mean_memory_gib": 4, "max_memory_gib": 6, "mean_virtual_memory_gib": 6,
        "max_virtual_memory_gib": 8, "expansion_factor": (6 / 4 * 8 + 4 / 1 * 1) / 9, "utilization": 34 / 480,
        "users": 2, "people": 1, "groups": 1, "accounts": 0, "queues": 1, "clusters": 1,
    }  # fmt: skip
    assert expected.keys() == set(STATISTICS)
    for attribute in ("spread", "end", "start"):
        frame = jobmart.connect(cluster.db).usage(cluster=cluster.name, statistics="all", attribute=attribute)
        assert frame.row(0, named=True) == pytest.approx(expected)


@TWO_JOBS
def test_a_run_is_in_each_period_that_it_touches_with_its_part(cluster):
    names = "jobs_running mean_core_hours max_core_hours mean_wait_hours mean_cores users utilization busy_node_hours"
    assert cluster.ask("usage", f"period {names}", period="day", statistics=names.split()) == [
        (march(1), 1, 16, 32, 2, 8, 1, round(16 / 240, 6), 4),
        (march(2), 2, 9, 32, 3, 5, 2, 0.075, 4),
    ]
    assert cluster.ask("usage", "runs mean_core_hours", start="2024-03-02", statistics="runs,mean_core_hours") == [
        (2, 9)
    ]


@TWO_JOBS
def test_attribute_books_a_run_whole(cluster):
    def days(attribute):
        return cluster.ask(
            "usage", "period core_hours wait_hours", period="day", attribute=attribute, statistics="wait_hours"
        )

    assert days("end") == [(march(2), 34, 5)]
    assert days("start") == [(march(1), 32, 2), (march(2), 2, 3)]


@TWO_JOBS
def test_hosts_share_a_run_by_cores_and_a_shared_node_counts_once(cluster):
    columns, more = "core_hours node_hours busy_node_hours", "node_hours,busy_node_hours"
    assert cluster.ask("usage", f"host jobs {columns}", by="host", statistics=more) == [
        ("a", 1.75, 26, 5, 4),
        ("b", 0.25, 8, 4, 4),
    ]
    # In the shared hour, ann has 6 of the 8 busy cores of a.
    assert cluster.ask("usage", f"user {columns}", by="user", statistics=more) == [
        ("ann", 32, 8, 7.75),
        ("bob", 2, 1, 0.25),
    ]


@log(job(1, 46, 50, submit=20, slots=4))
def test_a_job_is_submitted_on_a_day_on_which_it_does_not_run(cluster):
    """The first of the cases that Open XDMoD gets wrong."""
    columns = "period core_hours wait_hours jobs_submitted"
    assert sorted(cluster.ask("usage", columns, period="day", statistics="wait_hours,jobs_submitted")) == [
        (march(1), None, None, 1),
        (march(2), 8, 26, 0),
        (march(3), 8, None, 0),
    ]
    assert [round(24 * mean, 3) for mean in cluster.ask("timeline", "mean_queued_jobs", period="day")] == [4, 22, 0]


@log(job(1, 0, 1, failed=25), job(1, 10, 11, submit=0, host="n2"))
def test_the_time_between_attempts_is_not_usage(cluster):
    """The third: Open XDMoD gives 11 hours on 2 nodes."""
    assert cluster.ask("usage", "jobs core_hours node_hours max_nodes runs", statistics="all") == [(1, 2, 2, 1, 2)]


@log(job(1, 0, 1, task=1), job(1, 0, 2, task=2, status=1, slots=3, category="-l gpu=0.5"), job(2, 0, 24 * 31))
def test_outcomes_buckets_submissions_and_filters(cluster):
    assert cluster.ask("usage", "outcome size_bucket gpu_bucket core_hours", by="outcome,size_bucket,gpu_bucket") == [
        ("completed", "1", "0", 745),
        ("failed", "3-4", "2", 6),
    ]
    assert cluster.ask("usage", "jobs submissions", statistics="submissions") == [(3, 2)]
    assert cluster.ask("usage", "core_hours", where={"wall_time_bucket": ["1-5 h"], "nodes": 1, "project": None}) == [7]


@log(
    *sacct(
        {"JobID": "100_1", "JobIDRaw": 101},
        {"JobID": "100_2", "JobIDRaw": 102},
        {"JobID": "100_[5-9]", "JobIDRaw": 100, "State": "CANCELLED", "Start": "None", "Elapsed": "00:00"},
        {"JobID": 200, "JobIDRaw": 200},
    ),
    membership=[",ann,Physics,50%", ",ann,Chemistry,50%"],
)
def test_an_array_with_its_unstarted_range_is_one_submission_and_so_is_a_job_with_two_payers(cluster):
    def submissions(**options):
        return cluster.ask("usage", "submissions", statistics="submissions", **options)

    assert submissions() == submissions(where={"department": ["Physics", "Chemistry"]}) == [2]
    assert submissions(by="department") == [2, 2]


@log(ended(10, HOUR), ended(3 * HOUR, 4 * HOUR, submit=2 * HOUR))
def test_a_number_that_is_used_twice_in_a_day_is_two_submissions(cluster):
    assert cluster.ask("usage", "jobs submissions", statistics="submissions") == [(2, 2)]
    assert len(set(cluster.rows("fct_run_measure", "submission_key"))) == 2


@log(
    job(1, 14 * 24 - 1, 14 * 24 + 10, slots=10),
    job(2, 0, 1, owner="Bob"),
    job(3, 0, 2, owner="eve"),
    job(4, 0, 4, owner="bob").replace(":4:sge:", ":4:grant7:"),
    job(5, None, None, submit=0, failed=28, owner="Bob"),
    membership=[
        ",ann,Physics,,,2024-03-14,Ann Lee",
        ",ann,Chemistry,70%,2024-03-15",
        ",ann,Grant,30%,2024-03-15",
        ",bob,PHYSICS",
        ",,Grant,,,,,grant7",
    ],
)
def test_membership_is_dated_split_and_an_account_beats_a_user(cluster):
    rows = cluster.ask("usage", "department core_hours jobs", by="department")
    assert [(name and name.lower(), *figures) for name, *figures in rows] == [
        ("chemistry", 70, 0.7),
        ("grant", 34, 1.3),
        ("physics", 11, 2),
        (None, 2, 1),
    ]
    assert cluster.ask("usage", "person core_hours", by="person")[:2] == [("Ann Lee", 110), ("bob", 4)]


@log(ended(0, HOUR).replace("group=lab ", ""), ended(0, 2 * HOUR, job="2.srv"), membership=[",ann,Physics,,,,,,optics"])
def test_the_membership_file_gives_a_group_only_where_the_log_has_none(cluster):
    assert cluster.ask("usage", "group core_hours", by="group") == [("lab", 2), ("optics", 1)]


@log(job(1, 0, 1, category="-l h_vmem=2G", maxvmem=GIB))
def test_an_unknown_name_lists_the_valid_ones(cluster):
    warehouse = jobmart.connect(cluster.db)
    for helper in ("usage", "utilization", "timeline", "waits", "efficiency", "failures", "coverage", "charges"):
        for argument, valid in (
            ({"by": "usr"}, "cluster"),
            ({"period": "eon"}, "month"),
            ({"where": {"x": 1}}, "cluster"),
        ):
            with pytest.raises(ValueError, match=f"Choose from .*{valid}"):
                getattr(warehouse, helper)(**argument)
        for filters in ({"cluster": "x' or '1'='1"}, {"where": {"cluster": "x"}}):
            with pytest.raises(ValueError, match=f"cluster cannot be .*Choose from .*{cluster.name}"):
                getattr(warehouse, helper)(**filters)
    assert cluster.ask("usage", "core_hours", cluster=f" {cluster.name.upper()}", where={"cluster": cluster.name}) == [
        1
    ]


def test_every_grouping_adds_up_to_the_same_totals(demo_db):
    warehouse = jobmart.connect(demo_db)
    days = {"start": "2024-02-10", "end": "2024-03-20"}
    total = warehouse.usage(**days).row(0)
    for name in USAGE.groupings:
        frame = warehouse.usage(by=name, period="week", **days)
        assert frame.select(pl.col("jobs", "^.*_hours$").sum()).row(0) == pytest.approx(total), name


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"by": "department", "period": "month", "start": "2024-02-10", "end": "2024-03-20"},
        {"by": "host,department", "where": {"outcome": "failed"}},
        {"by": "queue", "attribute": "end", "start": "2024-03-01"},
        {"start": "2031-01-01"},
    ],
)
def test_rows_that_a_scan_has_added_up_give_what_single_rows_give(demo_db, options):
    metrics = catalogue().metrics["usage"]
    names = ["people", "groups", *(x for x, each in metrics.items() if {m.model for m in each.measures} == {"usage"})]
    warehouse = jobmart.connect(demo_db)
    summed = warehouse.usage(statistics=names, **options)
    single = warehouse.usage(statistics=[*names, "runs"], **options).drop("runs")  # This needs each run's rows.
    assert_frame_equal(summed, single, check_row_order=False, rel_tol=1e-9, abs_tol=2e-6)


def test_fiscal_periods_start_in_the_fiscal_years_first_month(demo_db):
    warehouse = jobmart.connect(demo_db)
    assert warehouse.usage(period="fiscal_year")["period"].cast(str).to_list() == ["2023-07-01"]
    assert warehouse.usage(period="fiscal_quarter")["period"].cast(str).to_list() == ["2024-01-01", "2024-04-01"]


@log(job(1, 12, 36), membership=[",ann,Optics,,,2024-03-01,old", ",ann,Acoustics,,2024-03-02,,new"])
def test_a_run_whose_owner_moves_is_still_one_run(cluster):
    assert cluster.ask("usage", "runs people mean_core_hours", statistics="runs,people,mean_core_hours") == [(1, 2, 24)]
    both = {"department": ["Optics", "Acoustics"]}
    assert cluster.ask("usage", "runs core_hours", statistics="runs", where=both) == [(1, 24)]


@log(*sacct({"JobID": 1, "QOS": "high"}, {"JobID": 2, "QOS": "low", "State": "FAILED"}, {"JobID": 3, "QOS": "low"}))
def test_qos_is_a_grouping_of_every_helper(cluster):
    """Each job holds 2 cores for the same 100 seconds."""
    one_job = 2 * 100 / HOUR
    assert cluster.ask("usage", "qos jobs core_hours", by="qos") == [
        ("low", 2, round(2 * one_job, 6)),
        ("high", 1, round(one_job, 6)),
    ]
    assert cluster.ask("usage", "runs", where={"qos": "low"}, statistics="runs", attribute="end") == [2]
    assert cluster.ask("timeline", "qos peak_cores", by="qos", period="all") == [("high", 2), ("low", 4)]
    assert cluster.ask("waits", "qos runs", by="qos") == [("low", 2), ("high", 1)]
    assert sorted(cluster.ask("efficiency", "qos runs", by="qos")) == [("high", 1), ("low", 2)]
    assert cluster.ask("failures", "qos failure_rate", by="qos") == [("low", 0.5), ("high", 0)]
