"""One workload, written in every format, gives the same totals."""

from dataclasses import replace

from harness import query
from in_process import run
from jobmart.demo.centre import CLUSTERS, WRITERS, ZONE, write_logs


def test_every_format_gives_the_same_jobs_core_seconds_and_wait(tmp_path):
    # YARN cannot write a requeue, and Grid Engine no job that never started. The days take in a change of the clock.
    workload = replace(CLUSTERS[0], requeues=False, mean_hours=24)
    totals = [write_logs(replace(workload, dialect=name), tmp_path / name, seed=7, days=75) for name in WRITERS]
    clusters = "".join(f'[clusters.{name}]\npaths = ["{name}"]\n' for name in WRITERS)
    (tmp_path / "jobmart.toml").write_text(f'timezone = "{ZONE.key}"\n{clusters}')
    run(tmp_path, "load", "--strict")
    db = tmp_path / "warehouse.duckdb"

    expected = totals[0].jobs_started, totals[0].core_seconds, totals[0].wait_seconds
    assert min(expected) > 2000
    assert query(
        db,
        "select cluster, count(*), sum(core_seconds), sum(wait_seconds) from fct_job_run "
        "where started_at is not null group by 1 order by 1",
    ) == [(name, *expected) for name in sorted(WRITERS)]
    days = "select cluster, date, round(sum(core_seconds), 2) as used from fct_usage_daily group by all"
    assert query(db, f"select count(distinct (date, used)) from ({days})") == [(75,)]
