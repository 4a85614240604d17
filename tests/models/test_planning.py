"""Idle cores, replays and expected waits, on logs small enough to work out by hand."""

import json
import random
import warnings
from collections import Counter

import pytest

from in_process import run
from jobmart import JobmartError, ReplayWarning, connect
from jobmart.helpers import idle
from log_lines import HOUR, T, march, sacct, swf, swf_header
from pages import Page

log = pytest.mark.log


def hours(job, submit, wait, length, cores, **fields):
    return swf(job, submit * HOUR, wait * HOUR, length * HOUR, cores, **fields)


def slurm(number, submit, eligible, start, end, cores, gpus=0, **more):
    """Times are in hours."""
    times = {"Submit": submit, "Start": start, "End": end}
    resources = f"cpu={cores}" + f",gres/gpu={gpus}" * bool(gpus)
    return {
        **{name: "Unknown" if hour is None else hour * HOUR for name, hour in times.items()},
        "Eligible": "Unknown" if eligible is None else T + eligible * HOUR,
        "Elapsed": f"{0 if start is None else end - start:02}:00:00",
        **{"JobID": number, "NCPUS": cores, "ReqTRES": resources, "AllocTRES": resources * (start is not None)},
        **{"Partition": "batch", "State": "CANCELLED" if start is None else "COMPLETED", **more},
    }


# From noon. The second job does not fit beside the first, and then waits an hour for nothing.
THREE_JOBS = (swf_header(4), hours(1, 0, 0, 2, 3), hours(2, 1, 2, 1, 2), hours(3, 5, 0, 1, 4))
FOUR_CORES_AND_A_GPU = [",,2024-03-01,2024-03-05,4,1,"]


@log(*THREE_JOBS, outages=[",2024-03-01 16:00,2024-03-01 16:30,,", ",2024-03-01 12:00,2024-03-01 12:30,2,"])
def test_each_core_is_in_one_state_from_the_first_submission_to_the_last_end(cluster):
    """Of the two cores that were down at noon, a run held one."""
    expected = {"busy": 6 + 2 + 4, "down": 0.5 + 2, "no_demand": 0.5 + 2 + 2, "nothing_fits": 1, "held_back": 4}
    assert cluster.ask("idle", "state core_hours share") == [
        (x, each, round(each / 24, 6)) for x, each in expected.items()
    ]


@log(swf_header(4), hours(1, 0, 0, 24, 3), hours(2, 11, 0, 2, 3))
def test_busy_is_capped_at_the_capacity_and_days_are_cut_at_midnight(cluster):
    days = cluster.ask("idle", "period state core_hours", period="day")
    assert [row for row in days if row[2]] == [
        (march(day), *row) for day in (1, 2) for row in (("busy", 11 * 3 + 4), ("no_demand", 11))
    ]
    assert cluster.ask("idle", "core_hours", start="2024-03-02") == [37, 0, 11, 0, 0]


@log(
    *sacct(
        slurm(1, 0, 0, 0, 4, 1, gpus=1),
        slurm(2, 0, 3, 4, 5, 1, gpus=1),
        slurm(3, 0, None, None, 5, 1),
        slurm(4, 1, 1, None, 2, 2),
    ),
    capacity=FOUR_CORES_AND_A_GPU,
)
def test_a_held_job_is_no_demand_a_cancelled_one_is_and_gpus_must_fit_too(cluster):
    """Three cores are free throughout. Job 4 would fit in the second hour, and job 2 lacks a GPU in the fourth."""
    assert cluster.ask("idle", "core_hours") == [5, 0, 9, 3, 3]


@log(swf_header(4), swf(1, 0, -1, HOUR, 3))
def test_without_waits_nobody_knows_why_cores_were_free(cluster):
    assert cluster.ask("idle", "state core_hours") == [
        *(("busy", 3), ("down", 0), ("no_demand", None), ("nothing_fits", None), ("held_back", None), ("unknown", 1))
    ]


CHANCE = random.Random(3)
MANY = [
    (number, CHANCE.randrange(300), CHANCE.choice((0, 0, 1, 2, 7, 19)), CHANCE.randrange(1, 6), CHANCE.randrange(1, 9))
    for number in range(1, 90)
]


@log(swf_header(9), *(hours(*job) for job in MANY))
def test_idle_is_what_counting_hour_by_hour_gives_however_the_days_are_portioned(cluster, monkeypatch):
    counted = Counter()
    for hour in range(min(job[1] for job in MANY), max(sum(job[1:4]) for job in MANY)):
        busy = min(9, sum(cores for _, came, wait, length, cores in MANY if 0 <= hour - came - wait < length))
        needs = [cores for _, came, wait, _, cores in MANY if 0 <= hour - came < wait]
        counted["busy"] += busy
        counted["no_demand" if not needs else "nothing_fits" if min(needs) > 9 - busy else "held_back"] += 9 - busy
    assert min(counted.values()) > 30
    for runs_at_once in (1000, 20):
        monkeypatch.setattr(idle, "RUNS_AT_ONCE", runs_at_once)
        assert cluster.ask("idle", "core_hours") == [counted[state] for state in idle.STATES]


@log(*THREE_JOBS)
def test_a_replay_is_held_against_the_log_and_other_sizes_against_that_replay(cluster):
    """On four cores the second job waits one hour, not two. On five it waits none."""
    columns = "scenario cores mean_wait_seconds mean_bounded_slowdown utilization gap_to_log wait_change"
    assert cluster.ask("replay", columns, cores=[5, "125%", 4]) == [
        ("logged", 4, 2400, round(5 / 3, 6), 12 / 24, None, None),
        ("replayed", 4, 1200, round(4 / 3, 6), 12 / 24, -0.5, None),
        ("replayed", 5, 0, 1, 12 / 30, None, -1),
    ]


@log(*THREE_JOBS)
def test_a_job_that_is_too_wide_is_counted_and_named_and_flatters_no_comparison(cluster):
    with pytest.warns(ReplayWarning, match="3 cores are too few for 1 of the runs.*: 3"):
        rows = cluster.ask("replay", "runs too_wide_runs too_wide_core_hours too_wide_jobs wait_change", cores=3)
    assert rows[1:] == [(3, 0, 0, None, None), (2, 1, 4, "3", 0)]


@log(swf_header(4), swf(1, 0, 0, 100, 3, limit=20), swf(2, 1, 99, 4, 4), swf(3, 2, 0, 50, 1, limit=90))
def test_a_run_that_passed_its_limit_has_it_raised(cluster):
    """So the third job ends before the reservation. The second is shorter than the 10 s that bound a slowdown."""
    assert cluster.ask("replay", "mean_wait_seconds mean_bounded_slowdown")[1] == (33, round((2 + 10.3) / 3, 6))


@log(
    *sacct(
        slurm(1, 0, 0, 0, 4, 1, gpus=1),
        slurm(2, 0, 3, 4, 5, 1, gpus=1),
        slurm(3, 0, 0, 1, 2, 2, Partition="debug"),
        slurm(4, 0, 0, 2, 3, 1, Partition="debug"),
    ),
    capacity=[*FOUR_CORES_AND_A_GPU, ",debug,2024-03-01,2024-03-05,2,,"],
)
def test_gpus_eligibility_and_one_queue(cluster):
    """With a second GPU, job 2 still waits three hours to become eligible."""
    assert cluster.ask("replay", "gpus max_wait_seconds", gpus=2)[1:] == [(1, 4 * HOUR), (2, 3 * HOUR)]
    assert cluster.ask("replay", "cores runs max_wait_seconds", queue="DEBUG") == [(2, 2, 2 * HOUR), (2, 2, HOUR)]


@log(swf_header(), *THREE_JOBS[1:], hours(4, 0, 1, 1, 2), swf(5, cores=-1))
def test_a_replay_says_what_it_assumes_and_leaves_out(cluster):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert cluster.ask("replay", "cores runs") == [(5, 4)] * 2
    assert [str(each.message)[:32] for each in caught] == [
        "1 of the runs have no logged siz",
        "no capacity is listed for cores,",
    ]


@log(*THREE_JOBS)
def test_the_command_takes_sizes_in_any_spelling_and_draws_them(cluster, tmp_path):
    asked = ("replay", "--db", cluster.db, "--cluster", cluster.name, "--cores", 5, 6, "--cores", "7,200%")
    rows = json.loads(run(tmp_path, *asked, "--format", "json", "--chart", "chart.svg").stdout)
    assert [row["cores"] for row in rows] == [4, 4, 5, 6, 7, 8]
    assert "Replayed, 8 cores" in (tmp_path / "chart.svg").read_text()
    assert "-50.0%" in run(tmp_path, *asked).stdout
    for wrong in ({"cores": 0}, {"cores": 1.5}, {"cores": "+10%"}, {"gpus": 2}, {"cluster": None}):
        with pytest.raises(JobmartError, match=r"cores must be|GPU|one machine"):
            connect(cluster.db).replay(**{"cluster": cluster.name} | wrong)


@log(swf_header(10), hours(1, 0, 0, 4, 6), hours(2, 0, 6, 4, 5))
def test_the_annual_report_has_the_idle_cores_and_a_replay(cluster, tmp_path):
    """Of 100 core-hours, 44 are busy. 16 are too few for the second job, which then waits two hours beside all ten."""
    run(tmp_path, "report", "--year", 2024, "--cluster", cluster.name, "--db", cluster.db, "--output", "year.html")
    said = Page(tmp_path / "year.html").text
    assert f"Held back {cluster.name} 44% 0% 20% 16% 20%" in said
    assert f"With a tenth more cores {cluster.name} 3 h 2 h 0 s" in said


@log(swf_header(10), hours(1, 0, 0, 4, 6), hours(2, 0, 6, 4, 12), swf(3, cores=-1))
def test_the_annual_report_says_what_its_replay_leaves_out(cluster, tmp_path):
    run(tmp_path, "report", "--year", 2024, "--cluster", cluster.name, "--db", cluster.db, "--output", "year.html")
    said = Page(tmp_path / "year.html").text
    assert f"On {cluster.name}, 1 of the runs have no logged size" in said
    assert f"On {cluster.name}, 10 cores are too few for 1 of the runs" in said


@log(
    swf_header(),
    *(swf(n, 100 * n, n, 1, 3 + n % 2, queue=1) for n in range(1, 21)),
    swf(21, 2020, 5, 1, 4, queue=1),
    swf(22, 2200, 19, 1, 4, queue=1),
    swf(23, 2300, 20, 1, 4, queue=1),
    swf(24, 2400, 900, 1, 5, queue=2),
)
def test_the_bound_comes_from_the_similar_jobs_that_had_started(cluster):
    """Job 21 came just as the 20th started, so it had no bound.

    Job 22 had the 20th of 21 waits, and job 23 the 21st of 22. Both are 19 s. Today's is the 22nd of 23.
    """
    columns = "size_class similar_runs median_wait_seconds bound_wait_seconds bounds_given bounds_held held_share"
    rows = [("3-4", 23, 11, 20, 2, 1, 0.5), ("5-8", 1, 900, None, 0, 0, None)]
    assert cluster.ask("expected_wait", columns) == rows
    assert cluster.ask("expected_wait", columns, cores=3) == rows[:1]
    assert cluster.ask("expected_wait", columns, queue="2") == rows[1:]


@log(swf_header(), *(swf(n, 500 * n, 400 - n, 1, 1) for n in range(1, 351)))
def test_only_the_last_300_count(cluster):
    """They waited 50 to 349 s, and the 285th of those is 334."""
    columns = "similar_runs median_wait_seconds bound_wait_seconds bounds_given bounds_held"
    assert cluster.ask("expected_wait", columns, cores=1) == [(300, 199.5, 334, 330, 330)]
