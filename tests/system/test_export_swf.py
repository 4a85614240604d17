"""Clusters written in the Standard Workload Format, and loaded again."""

import gzip

import pytest

from harness import query
from in_process import run
from jobmart.demo.centre import CLUSTERS

TOTALS = """select cluster, count(*) filter (is_last_attempt), count(*), count(wait_seconds),
    round(sum(core_seconds), 2), round(sum(wait_seconds), 2), round(sum(cpu_seconds)), count(distinct user_name),
    count(distinct queue_name), count(*) filter (outcome = 'completed'), max(started_at)
    from fct_job_run group by cluster order by cluster"""


def test_every_cluster_comes_back_with_the_same_jobs_core_seconds_and_waits(demo_db, tmp_path):
    for each in CLUSTERS:
        run(tmp_path, "export-swf", f"{each.name}.swf.gz", "--cluster", each.name, "--db", demo_db)
        run(tmp_path, "load", f"{each.name}.swf.gz", "--cluster", each.name, "--strict", "--no-build")
    run(tmp_path, "build")
    expected = query(demo_db, TOTALS)
    assert any(runs > jobs for _, jobs, runs, *_ in expected)
    assert query(tmp_path / "warehouse.duckdb", TOTALS) == expected
    # No capacity file was loaded here.
    assert "birch" in run(tmp_path, "idle").stdout
    lines = gzip.decompress((tmp_path / "alder.swf.gz").read_bytes()).decode().splitlines()
    assert f"; MaxProcs: {17 * 16}" in lines
    assert not any("alder" in line or "user" in line for line in lines)
    submits = [float(line.split()[1]) for line in lines if not line.startswith(";")]
    assert submits == sorted(submits)


def test_it_takes_the_chosen_days_and_replaces_only_an_earlier_export(centre, tmp_path):
    asked = ("export-swf", "--db", centre, "--cluster", "elm")
    run(tmp_path, *asked, "out.swf")
    run(tmp_path, *asked, "out.swf", "--start", "2024-03-04", "--end", "2024-03-05")
    assert "; MaxJobs: 20\n" in (tmp_path / "out.swf").read_text()
    for name in ("mine.swf", "mine.swf.gz"):
        (tmp_path / name).write_text("; Version: 2.2\n")
        assert "left alone" in run(tmp_path, *asked, name, status=1).stderr
        assert (tmp_path / name).read_text() == "; Version: 2.2\n"


@pytest.mark.parametrize(
    ("options", "status", "message"), [((), 2, "elm, fir"), (("--cluster", "elm", "--end", "2001-01-01"), 1, "no job")]
)
def test_it_writes_nothing_without_a_cluster_or_jobs(centre, tmp_path, options, status, message):
    assert message in run(tmp_path, "export-swf", "out.swf", "--db", centre, *options, status=status).stderr
    assert list(tmp_path.iterdir()) == []
