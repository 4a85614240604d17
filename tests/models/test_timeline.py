import pytest
from polars.testing import assert_frame_equal

from jobmart import connect
from log_lines import HOUR, MIDNIGHT, at, ended, job, pbs

log = pytest.mark.log


@log(
    job(1, 0, 0.5, slots=4, category="-l gpu=1,h_vmem=1G"),
    job(2, 0.5, 1.5, submit=0, slots=6, pe="smp", category="-l gpu=2 -pe smp 6", owner="bob"),
    job(3, 1.25, 1.25, slots=50),
    job(4, 3, 3.25, slots=2),
)
def test_peaks_are_exact_and_ends_come_before_starts(cluster):
    columns = "peak_cores mean_cores peak_running_jobs peak_gpus peak_memory_gib peak_queued_jobs mean_queued_cores"
    hours = cluster.ask("timeline", f"{columns} peak_queued_gpus")
    assert len(hours) == 24
    assert hours[:4] == [
        (6, 5, 1, 2, 4, 1, 3, 2),
        (6, 3, 1, 2, 0, 0, 0, 0),
        (0, 0, 0, 0, 0, 0, 0, 0),
        (2, 0.5, 1, 0, 0, 0, 0, 0),
    ]
    assert cluster.ask("timeline", "peak_cores peak_cores_at", period=None) == [(6, at(MIDNIGHT + HOUR / 2))]
    assert cluster.ask("timeline", "user peak_cores mean_cores", by="user", period="day") == [
        ("ann", 4, round(2.5 / 24, 6)),
        ("bob", 6, 0.25),
    ]


@log(
    pbs("Q", 0, "queue=batch user=ann ctime=1709294400 Resource_List.ncpus=8 Resource_List.ngpus=2"),
    pbs("D", 900, "requestor=ann@login"),
    ended(job="2.srv", start=-HOUR, end=-60, submit=-HOUR),
)
def test_a_job_that_is_cancelled_in_the_queue_was_queued(cluster):
    columns = "peak_queued_jobs mean_queued_jobs peak_queued_cores peak_queued_gpus peak_cores"
    assert cluster.ask("timeline", columns)[12] == (1, 0.25, 8, 2, 0)


def test_the_peak_of_all_clusters_is_not_the_sum_of_theirs(demo_db):
    warehouse = connect(demo_db)
    whole, parts = warehouse.timeline(period="all"), warehouse.timeline(by="cluster", period="all")
    assert parts["peak_cores"].max() < whole["peak_cores"].item() < parts["peak_cores"].sum()
    assert whole["mean_cores"].item() == pytest.approx(parts["mean_cores"].sum())


def test_a_clusters_queues_add_up_to_its_mean_whatever_the_other_clusters_logged(cases):
    clusters, queues = (connect(cases[0]).timeline(by=by, period="all") for by in ("cluster", "cluster,queue"))
    totals = queues.select("cluster", "mean_cores").group_by("cluster").sum().join(clusters, on="cluster")
    assert totals["mean_cores"].to_list() == pytest.approx(totals["mean_cores_right"].to_list())


def test_the_mart_and_the_runs_agree_on_a_day_of_23_hours(demo_db):
    warehouse = connect(demo_db)
    day = {"start": "2024-03-10", "end": "2024-03-10", "cluster": "fir"}
    hours = warehouse.timeline(**day)
    assert [each.hour for each in hours["period"]] == [0, 1, *range(3, 24)]
    assert_frame_equal(hours, warehouse.timeline(where={"scheduler": "slurm"}, **day))
    assert hours["mean_cores"].sum() == pytest.approx(warehouse.usage(**day)["core_hours"].item())
