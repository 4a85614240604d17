import pytest

from log_lines import HOUR, ended, job

log = pytest.mark.log


@log(
    job(1, 0, 1),
    job(2, 0, 2, slots=3, status=1, category="-l gpu=1"),
    job(3, 0, 4, failed=19),
    job(4, 0, 8, failed=25),
    job(4, 9, 10, submit=0),
    job(5, None, None, submit=0, failed=8, host="n2", owner="bob"),
)
def test_rates_and_lost_hours_take_in_every_attempt(cluster):
    columns = "runs failed_runs failure_rate node_failures failed_users lost_core_hours lost_gpu_hours"
    assert cluster.ask("failures", f"{columns} interrupted_runs interrupted_core_hours", end="2024-03-01") == [
        (6, 3, 0.5, 1, 2, 10, 2, 1, 8)
    ]
    assert cluster.ask("failures", "host failed_runs lost_core_hours", by="host") == [("n1", 2, 10), ("n2", 1, 0)]


@log(
    *(job(1, 0, 1, task=task, status=1, host="blamed", owner="eve") for task in range(1, 101)),
    *(
        job(10 * number + place, 0, 1, owner=user, host=host, status=int(host == "bad"))
        for number, user in enumerate(("ann", "bob", "cat"), 1)
        for place, host in enumerate(("blamed", "bad", "good"))
    ),
)
def test_one_users_broken_array_does_not_make_a_node_look_bad(cluster):
    # On the bad node, three users each fail once in a run and never elsewhere: 1 / 2 each, and one is left out.
    assert cluster.ask("failures", "host failed_runs suspicion", by="host") == [
        ("bad", 3, round(1 / 3, 6)),
        ("blamed", 100, 0),
        ("good", 0, 0),
    ]


@log(ended(0, HOUR, hosts="a/0*3+b/0", status=1))
def test_a_wide_jobs_failure_is_shared_among_its_hosts(cluster):
    assert cluster.ask("failures", "host failed_runs lost_core_hours", by="host") == [("a", 0.75, 3), ("b", 0.25, 1)]
