import pytest

from log_lines import T, ended, job, pbs, sge

log = pytest.mark.log


@log(*(sge(number, 0, wait, wait + 100) for number, wait in enumerate((0, 10, 20, 30, 1000), 1)))
def test_percentiles_are_of_the_runs_themselves(cluster):
    columns = "runs mean_wait_seconds p50_wait_seconds p90_wait_seconds max_wait_seconds p50_eligible_wait_seconds"
    assert cluster.ask("waits", f"{columns} eligible_share") == [(5, 212, 20, 30 + 0.6 * 970, 1000, None, 0)]
    assert cluster.ask("waits", "p12_5_wait_seconds", percentiles=[12.5]) == [5]


@log(
    ended(100, 200).replace(f"etime={T}", f"etime={T + 90}"),
    ended(98, 100, job="2.srv", hosts="a/0+b/0"),
    pbs("Q", 0, "queue=batch", job="3.srv"),
    pbs("D", 50, "requestor=ann@login", job="3.srv"),
)
def test_holds_expansion_and_slowdown(cluster):
    assert cluster.ask("waits", "mean_wait_seconds mean_eligible_wait_seconds eligible_share cancelled_in_queue") == [
        (99, 54, 1, 1)
    ]
    # 200 s for 100 on one node, and 100 s for 2 on two nodes, which count as 10 in the slowdown.
    assert cluster.ask("waits", "mean_expansion_factor weighted_expansion_factor mean_bounded_slowdown") == [
        (26, round((2 * 100 + 50 * 4) / 104, 6), 6)
    ]


@log(*(job(1, task, task + 1, submit=0, task=task) for task in range(1, 10)), job(2, 0, 1))
def test_an_array_can_count_once(cluster):
    assert cluster.ask("waits", "runs p50_wait_seconds") == [(10, 4.5 * 3600)]
    assert cluster.ask("waits", "runs p50_wait_seconds", first_task_only=True) == [(2, 1800)]


@log(ended(100, 200, hosts="a/0+b/0+c/0"), ended(10, 20, job="2.srv", hosts="a/0"))
def test_a_run_on_several_of_the_chosen_hosts_counts_once(cluster):
    hosts = {"where": {"host": ["a", "b"]}}
    assert cluster.ask("waits", "runs p50_wait_seconds", **hosts) == [(2, 55)]
    assert cluster.ask("efficiency", "runs core_hours", **hosts) == [(round(5 / 3, 6), round(210 / 3600, 6))]
    assert cluster.ask("usage", "runs", statistics="runs", **hosts) == [round(5 / 3, 6)]
