"""One workload, written in every format, gives the same totals."""

from dataclasses import replace

import pytest

from harness import query
from jobmart.demo.centre import CLUSTERS, WRITERS, ZONE, write_logs

# YARN cannot write a requeue, and Grid Engine no job that never started. The days take in a change of the clock.
WORKLOAD, DAYS = replace(CLUSTERS[0], requeues=False, mean_hours=24), 75
SIMULATED = {}


def written_as(dialect):
    def write(folder):
        SIMULATED[folder.name] = write_logs(replace(WORKLOAD, dialect=dialect), folder, seed=7, days=DAYS)

    return pytest.param(dialect, marks=pytest.mark.log.with_args(write, zone=ZONE.key))


@pytest.mark.parametrize("dialect", [written_as(name) for name in WRITERS])
def test_every_format_gives_the_same_jobs_core_seconds_and_wait(cluster, dialect):
    first, totals = next(iter(SIMULATED.items()))
    expected = totals.jobs_started, totals.core_seconds, totals.wait_seconds
    assert min(expected) > 2000
    sums = "count(*), sum(core_seconds), sum(wait_seconds)"
    assert cluster.rows("fct_job_run", sums, "started_at is not null") == [expected]
    days = "select date, round(sum(core_seconds), 2) from fct_usage_daily where cluster = ? group by 1 order by 1"
    assert len(query(cluster.db, days, first)) >= DAYS
    assert query(cluster.db, days, cluster.name) == query(cluster.db, days, first)
