import pytest

from jobmart import connect
from log_lines import job, march

log = pytest.mark.log


@log(job(1, 0, 24, slots=100), capacity=[",,2024-03-01,2024-03-01,100", "-idle,,2024-03-01,2024-03-01,100"])
def test_an_idle_cluster_stays_in_the_denominator(cluster):
    """The second of the cases that Open XDMoD gets wrong."""
    both = [cluster.name, f"{cluster.name}-idle"]
    assert cluster.ask("utilization", "utilization doubtful_days", cluster=both, end="2024-03-01") == [(0.5, 1)]
    assert cluster.ask("usage", "utilization", cluster=both, statistics="utilization") == [0.5]


@log(
    job(1, 0, 12, slots=10, category="-l gpu=2"),
    job(2, 48, 60, slots=10),
    job(3, 72, 73, slots=10),
    capacity=[",,2024-03-01,2024-03-02,10,4", ",,2024-03-03,2024-03-03,20,4"],
)
def test_idle_days_an_expansion_and_days_with_no_capacity(cluster):
    assert cluster.ask("utilization", "period utilization gpu_utilization", period="day") == [
        (march(1), 0.5, 0.25),
        (march(2), 0, 0),
        (march(3), 0.25, 0),
        (march(4), None, None),
    ]
    columns = "core_hours capacity_core_hours utilization core_hours_without_capacity"
    assert cluster.ask("utilization", columns) == [(250, 960, 0.25, 10)]


@log(
    job(1, 0, 6, slots=10),
    job(2, 30, 31, slots=5, queue="other"),
    capacity=[",,2024-03-01,2024-03-02,10,4", ",ALL.Q,2024-03-01,2024-03-02,5"],
    outages=[
        ",2024-03-01 20:00,2024-03-02 02:00",
        ",2024-03-02 01:00,2024-03-02 05:00,4,1",
        ",2024-03-02 05:00+01:00,2024-03-02 06:00,8",
    ],
)
def test_outages_overlap_to_no_more_than_the_cluster_and_queues_have_their_own_capacity(cluster):
    # On the 2nd: all for 2 h, 4 cores and a GPU for 2 h, all for 1 h, 8 cores for 1 h.
    assert cluster.ask(
        "utilization", "available_core_hours available_gpu_hours available_utilization", period="day"
    ) == [
        (200, 80, 0.3),
        (240 - 20 - 8 - 10 - 8, 96 - 8 - 2 - 4, round(5 / 194, 6)),
    ]
    assert cluster.ask("utilization", "queue utilization available_core_hours", by="queue") == [
        ("all.q", 0.25, 197),
        ("other", None, None),
    ]


def test_a_short_day_has_less_capacity(demo_db):
    frame = connect(demo_db).utilization(period="day", start="2024-03-09", end="2024-03-10", cluster="cedar")
    assert frame["capacity_core_hours"].to_list() == [120 * 24, 120 * 23]


@log(
    "JobID|User|Submit|Start|End|State|AllocCPUS",
    "1|ann|2024-03-01T00:00:00|2024-03-01T00:00:00|2024-03-01T01:00:00|COMPLETED|1",
    "2|ann|2024-03-01T00:00:00|2024-03-03T00:00:00|2024-03-03T01:00:00|COMPLETED|1",
    capacity=[",,2024-03-01,2024-03-03,10,4"],
)
def test_the_gpus_of_a_cluster_that_logs_none_are_unknown_on_idle_days_too(cluster):
    assert cluster.ask("utilization", "gpu_utilization", period="day") == [None] * 3
