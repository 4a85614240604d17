"""What dbt has summed by day gives the same answers as the runs, which the other tests hold to hand-worked figures."""

from unittest.mock import patch

import pytest
from polars.testing import assert_frame_equal

from jobmart import connect
from jobmart.helpers import advice
from jobmart.settings import OUTCOMES
from jobmart.store import scan_query
from log_lines import job

pytestmark = pytest.mark.filterwarnings("ignore::jobmart.IncompleteEnergyWarning")
# No daily mart has the outcome, so this choice of all runs is answered from the runs.
EVERY_RUN = {"outcome": [*OUTCOMES, None]}


@pytest.mark.parametrize(
    ("helper", "by", "options", "mart"),
    [
        ("efficiency", "department", {}, "fct_efficiency_daily"),
        ("failures", "user,cluster", {}, "fct_failure_daily"),
        ("waits", "queue,qos", {}, "fct_wait_daily"),
        ("usage", "account", {"statistics": "busy_node_hours"}, "fct_occupancy_daily"),
        ("usage", "host", {"statistics": "busy_node_hours,node_hours"}, "fct_host_usage_daily"),
        ("energy", "host", {}, "fct_host_energy_daily"),
        ("timeline", "cluster,queue", {}, "fct_queue_hourly"),
    ],
)
def test_a_daily_mart_answers_as_the_runs_do(demo_db, helper, by, options, mart):
    def answer(**more):
        with patch.object(scan_query, "located", wraps=scan_query.located) as located:
            frame = getattr(connect(demo_db), helper)(by=by, period="month", **options, **more)
        return frame.sort("period", *by.split(","), "cluster" if by == "host" else "period"), str(located.mock_calls)

    (summed, read), (from_runs, _) = answer(), answer(where=EVERY_RUN)
    assert mart in read
    assert len(summed) > 10
    assert_frame_equal(summed, from_runs, check_dtypes=False, rel_tol=1e-7, abs_tol=1e-5)


@pytest.mark.log(job(1, 1, 3, slots=4), job(2, 2, 2.5, slots=2), job(3, 23, 26))
def test_a_hosts_day_and_a_queues_hours(cluster):
    assert cluster.rows("fct_host_daily", "date::varchar, busy_node_seconds / 3600") == [
        ("2024-03-01", 3),
        ("2024-03-02", 2),
    ]
    busy = cluster.rows("fct_queue_hourly", "hour(hour), peak_cores, mean_cores", "peak_cores > 0", order="hour")
    assert busy == [(1, 4, 4), (2, 6, 5), (23, 1, 1), (0, 1, 1), (1, 1, 1)]


def test_advice_is_the_same_for_a_few_users_at_a_time(demo_db):
    whole = connect(demo_db).advice(month="2024-02")
    with patch.object(advice, "FINDINGS_AT_ONCE", whole["runs"].sum() // 3):
        assert_frame_equal(connect(demo_db).advice(month="2024-02"), whole)
    assert whole["user"].n_unique() > 10
