"""In every format, one absurd record is rejected or flagged by itself, beside a sound one of 100 seconds."""

import pytest

from harness import query
from hpcpack_samples import CMDLET, table
from log_lines import T, at, ended, lsf, march, sacct, sge, text
from yarn_samples import app, reply

YEAR_9999 = 253402300799 - T - 86400
# Submission, start and end in seconds after T, and the elapsed time as logged.
TIMES = [
    (0, 10, 110, 100),
    (YEAR_9999, 10, 110, 100),
    (0, YEAR_9999, 110, 100),
    (0, 10, YEAR_9999, 100),
    (0, 10, YEAR_9999, YEAR_9999 - 10),
    (0, 110, 10, 100),
    (0, 110, 10, -100),
]
# Not every format logs an elapsed time.
ELAPSED = [*TIMES, (0, 10, 110, -100), (0, 10, 110, 10**30)]
HUGE = 10**30
SIZES = (2**31 - 1, 2**32 - 2, HUGE)


def grid_engine(job, submit, start, end, wall, cores=1):
    return sge(job, submit, start, end, wall=wall, slots=cores)


def pbs(job, submit, start, end, wall, cores=1):
    more = f"Resource_List.ncpus={cores}"
    return ended(start, end, submit=submit, wall=wall, job=f"{job}.srv", hosts=f"n1/0*{cores}", more=more)


def slurm(job, submit, start, end, wall, cores=1):
    times = {"Submit": submit, "Start": start, "End": end, "ElapsedRaw": wall, "Elapsed": ""}
    return {"JobID": job, "NCPUS": cores} | times


def yarn(job, submit, start, end, wall, cores=1):
    times = {"startedTime": submit, "launchTime": start, "finishedTime": end}
    return app(job, None, vcoreSeconds=100 * cores, **{name: (T + time) * 1000 for name, time in times.items()})


def hpcpack(job, submit, start, end, wall, cores=1):
    times = {"SubmitTime": submit, "StartTime": start, "EventTime": end}
    written = {name: f"{at(time):%Y-%m-%dT%H:%M:%SZ}" for name, time in times.items()}
    return CMDLET | {"JobHistoryId": job, "JobId": job, "Runtime": "", "CpuTime": 1000 * cores} | written


def records(write, times, sizes=(HUGE,)):
    return [write(job, *each) for job, each in enumerate([*times, *((*TIMES[0], size) for size in sizes)], 1)]


def case(name, content, count):
    return pytest.param(count, id=name, marks=pytest.mark.log(content, has_rejects=True))


@pytest.mark.parametrize(
    "absurd",
    [
        case("sge", text(*records(grid_engine, ELAPSED, SIZES)), 11),
        case("pbs", text(*records(pbs, ELAPSED, SIZES)), 11),
        case("slurm", text(*sacct(*records(slurm, ELAPSED, SIZES))), 11),
        case("lsf", text(*(lsf(job, *each[:3], tail="") for job, each in enumerate(TIMES, 1)), lsf(8, end=HUGE)), 7),
        case("yarn", reply(*records(yarn, TIMES)), 7),
        case("hpcpack", table(*records(hpcpack, TIMES)), 7),
    ],
)
def test_it_is_rejected_or_flagged_and_the_time_tables_stay_small(cluster, absurd):
    assert cluster.rows("fct_job_run", "job_number, wall_seconds", "data_warning is null") == [(1, 100)]
    flagged = cluster.rows("fct_job_run", "job_number", "data_warning is not null")
    assert len(flagged) + sum(cluster.rows("fct_load", "lines_rejected")) == absurd
    assert set(cluster.rows("fct_usage_daily", "date")) - {None} == {march(1)}
    assert len(cluster.rows("fct_cluster_hourly", "1")) <= 24
    assert max(cluster.rows("fct_job_run", "coalesce(greatest(wall_seconds, core_seconds, wait_seconds), 0)")) <= 110


YEAR_2099, YEAR_1970 = 4083955200 - T, 400 * 86400 - T
WILD = [
    (0, 10, 110, 100),
    (YEAR_2099, YEAR_2099 + 10, YEAR_2099 + 110, 100),
    (YEAR_1970, YEAR_1970 + 10, YEAR_1970 + 110, 100),
    (YEAR_2099, 10, 110, 100),
    (0, 10, YEAR_2099, YEAR_2099 - 10),
]


@pytest.mark.parametrize(
    "runs",
    [
        case("sge", text(*records(grid_engine, WILD, ())), 5),
        case("pbs", text(*records(pbs, WILD, ())), 5),
        case("slurm", text(*sacct(*records(slurm, WILD, ()))), 5),
        case("lsf", text(*(lsf(job, *each[:3]) for job, each in enumerate(WILD, 1))), 5),
        case("yarn", reply(*records(yarn, WILD, ())), 5),
        case("hpcpack", table(*records(hpcpack, WILD, ())), 5),
    ],
)
def test_a_run_from_a_wrong_clock_is_kept_and_flagged_but_has_no_date(cluster, runs):
    assert cluster.runs("wall_seconds, submit_date, end_date, data_warning is not null") == [
        (100, march(1), march(1), False),
        (100, None, None, True),
        (100, None, None, True),
        (100, None, march(1), True),
        (None, march(1), None, True),
    ]
    assert cluster.days("wall_seconds") == [("2024-03-01", 200), (None, 200)]
    assert sum(cluster.rows("fct_usage_daily", "jobs_ended")) == runs
    assert len(cluster.rows("fct_cluster_hourly", "1")) == 24
    # The warehouse is shared, so this holds for the dates of every other test too.
    assert query(cluster.db, "select count(*) from dim_date where year not between 1990 and year(now()) + 1") == [(0,)]
