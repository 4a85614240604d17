"""`jobmart fetch slurm` against a stand-in sacct."""

import json
import os
import sys
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import duckdb
import pytest

from harness import jobmart
from log_lines import DAY

STAND_IN = """
import json, os, pathlib, sys
from datetime import datetime
here = pathlib.Path(__file__).parent
window = (sys.argv[sys.argv.index(option) + 1] for option in ("--starttime", "--endtime"))
first, last = (datetime.fromisoformat(each + "Z").timestamp() for each in window)
with (here / "calls").open("a") as calls:
    print(json.dumps([first, last, sys.argv[1:], os.environ["TZ"], os.environ["SLURM_TIME_FORMAT"]]), file=calls)
if last > float(os.environ.get("DOWN_FROM", "inf")):
    sys.exit("sacct: error: Problem talking to the database")
ids = sys.argv[sys.argv.index("--jobs") + 1].split(",") if "--jobs" in sys.argv else None
print("JobID|Cluster|User|State|Submit|Start|End|NCPUS")
if not ids and last - first > float(os.environ.get("MAX_QUERY_TIME_RANGE", "inf")):
    sys.exit("sacct: error: Too wide of a date range in query")
if len(ids or ()) > float(os.environ.get("MOST_JOBS", "inf")):
    sys.exit("sacct: error: Query result exceeds size limit")
seconds = int(os.environ.get("RUN_SECONDS", 5))
for job, end in json.loads((here / "ends").read_text()).items():
    if first <= end <= last and job in (ids or [job]):
        start = end - seconds
        print(f"{job}|alpha|{os.environ.get('OWNER', 'ann')}|COMPLETED|{start - 4}|{start}|{end}|1")
        for step, step_end in enumerate([start + 1, end]):
            if step_end >= first:
                print(f"{job}.{step}|alpha||COMPLETED|{start}|{start}|{step_end}|1")
"""
# The controller's settings come before the database's, which alone decide.
SACCTMGR = """#!/bin/sh
case "$*" in
  "show config") printf 'PrivateData = none\\nPrivateData = %s\\nSlurmUser = slurm(64030)\\n' "$PRIVATE_DATA" ;;
  *"show user $LOGNAME "*) echo "$ADMIN_LEVEL" ;;
esac
"""


@pytest.fixture
def site(tmp_path):
    """A folder with a space in its name, which a shell would trip over."""
    folder = tmp_path / "my bin"
    folder.mkdir()
    (folder / "sacct").write_text(f"#!{sys.executable}\n{STAND_IN}")
    (folder / "sacct").chmod(0o755)
    return folder


def fetch(site, *arguments, days_ago, status=0, **env):
    (site / "ends").write_text(json.dumps({job: int(time.time() - days * DAY) for job, days in days_ago.items()}))
    (site / "calls").write_text("")
    path = {"PATH": f"{site}{os.pathsep}{os.environ['PATH']}"}
    done = jobmart(site.parent, *arguments, "--no-build", status=status, env=path | env)
    with duckdb.connect(site.parent / "warehouse.duckdb") as connection:
        stored = connection.execute("select distinct cluster, job_number from raw.slurm_record order by 2").fetchall()
    return done, [json.loads(line) for line in (site / "calls").read_text().splitlines()], stored


SINCE = ("--since", f"{datetime.now(UTC) - timedelta(20):%Y-%m-%d}")


def test_windows_leave_no_gap_and_resume_with_an_overlap(site):
    _, calls, stored = fetch(site, "fetch", "slurm", *SINCE, days_ago={1: 19, 2: 3, 3: 40})
    assert stored == [("alpha", 1), ("alpha", 2)]
    assert len(calls) == 3
    assert all(before[1] == after[0] for before, after in pairwise(calls))
    assert {"--allusers", "--duplicates", "--parsable2", "--noconvert"} <= set(calls[0][2])
    assert calls[0][3:] == ["UTC", "%s"]

    _, (call,), stored = fetch(site, "fetch", "slurm", days_ago={4: 0.5})
    assert call[0] == calls[-1][1] - DAY
    assert stored[-1] == ("alpha", 4)


def test_a_failure_keeps_the_earlier_windows_and_the_next_fetch_carries_on(site):
    days_ago = {1: 19, 2: 3}
    done, _, stored = fetch(
        site, "fetch", "slurm", *SINCE, days_ago=days_ago, status=1, DOWN_FROM=str(time.time() - 10 * DAY)
    )
    assert "Problem talking to the database" in done.stderr
    assert stored == [("alpha", 1)]
    assert fetch(site, "fetch", "slurm", days_ago=days_ago)[2] == [("alpha", 1), ("alpha", 2)]


def test_a_bare_load_fetches_a_configured_cluster(site):
    config = site.parent / "jobmart.toml"
    config.write_text('[clusters.north]\nfetch = "slurm"\nsacct = "no-such-sacct"\n')
    assert "cannot be run" in fetch(site, "load", days_ago={}, status=1)[0].stderr
    config.write_text('[clusters.north]\nfetch = "slurm"\n')
    done, _, stored = fetch(site, "load", days_ago={1: 300})
    assert "goes back 365 days" in done.stderr
    assert stored == [("north", 1)]


def test_a_job_that_began_before_its_window_comes_with_all_its_steps(site):
    options = {"RUN_SECONDS": str(9 * DAY), "MOST_JOBS": "2"}
    fetch(site, "fetch", "slurm", *SINCE, days_ago={1: 19, 2: 3, "3_7": 2, 4: 1}, **options)
    with duckdb.connect(site.parent / "warehouse.duckdb") as connection:
        steps = connection.execute("select list(jobid order by jobid) from raw.slurm_record where jobid like '%.%'")
        assert steps.fetchall() == [([f"{job}.{step}" for job in (1, 2, "3_7", 4) for step in (0, 1)],)]


def test_a_window_that_the_server_refuses_is_halved(site):
    _, calls, stored = fetch(site, "fetch", "slurm", *SINCE, days_ago={1: 19, 2: 3}, MAX_QUERY_TIME_RANGE=str(4 * DAY))
    assert [(last - first) / DAY for first, last, *_ in calls[:3]] == [7, 3.5, 3.5]
    assert stored == [("alpha", 1), ("alpha", 2)]


@pytest.mark.parametrize(
    ("environment", "is_hidden"),
    [
        ({"PRIVATE_DATA": "jobs,usage", "ADMIN_LEVEL": "None"}, True),
        ({"PRIVATE_DATA": "jobs,usage", "ADMIN_LEVEL": "Operator"}, False),
        ({"PRIVATE_DATA": "usage", "ADMIN_LEVEL": "None"}, False),
        ({}, True),
    ],
)
def test_the_fetch_stops_if_other_peoples_jobs_are_hidden(site, environment, is_hidden):
    if environment:
        (site / "sacctmgr").write_text(SACCTMGR)
        (site / "sacctmgr").chmod(0o755)
    as_bob = {"LOGNAME": "bob", "OWNER": "bob"} | environment
    done, _, stored = fetch(site, "fetch", "slurm", *SINCE, days_ago={1: 3}, status=int(is_hidden), **as_bob)
    assert ("PrivateData" in done.stderr, stored) == ((True, []) if is_hidden else (False, [("alpha", 1)]))
