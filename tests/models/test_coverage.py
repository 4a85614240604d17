import pytest

from log_lines import job, march

log = pytest.mark.log
MARCH = {"start": "2024-03-01", "end": "2024-03-15"}


def busy_days(hours_by_day):
    """A half-hour job in every hour of 1 to 15 March, but for the days given."""
    return [
        job(100 * day + hour, (day - 1) * 24 + hour, (day - 1) * 24 + hour + 0.5)
        for day in range(1, 16)
        for hour in range(hours_by_day.get(day, 24))
    ]


@log(*busy_days({4: 0, 6: 3, 7: 12, 12: 0, 13: 22}), outages=[",2024-03-12,2024-03-12"])
def test_missing_thin_and_explained_days(cluster):
    assert cluster.ask("coverage", "period status runs_ended usual_runs", **MARCH) == [
        (march(4), "missing", 0, 24),
        (march(6), "thin", 3, 24),
        (march(7), "thin", 12, 24),
        (march(12), "outage", 0, 24),
    ]
    assert cluster.ask("coverage", "days missing_days thin_days outage_days", period="month", **MARCH) == [
        (15, 1, 2, 1)
    ]
    assert len(cluster.ask("coverage", "status", all_days=True, **MARCH)) == 15


@log(
    *(job(day, (day - 1) * 24 + 12, day * 24 + 12) for day in range(1, 11) if day != 5),
    capacity=[",,2024-03-01,2024-03-11,1"],
)
def test_a_lost_day_also_shortens_the_days_that_its_jobs_covered(cluster):
    assert cluster.rows("fct_coverage_daily", "day(date)", "may_be_short and date < '2024-03-10'") == [1, 5, 6]


@log(job(1, 0, 1), capacity=[",,2024-03-01,2024-03-03,1"])
def test_a_feed_that_stops_is_missed_until_the_cluster_is_retired(cluster):
    assert cluster.ask("coverage", "period status") == [(march(2), "missing"), (march(3), "missing")]


@log(*(job(day, day * 24, day * 24 + 1) for day in range(0, 31, 3)))
def test_a_cluster_that_is_often_empty_is_only_quiet(cluster):
    assert cluster.rows("fct_coverage_daily", "distinct status", "date < '2024-03-30' and isodow(date) < 6") == [
        "ok",
        "quiet",
    ]


def numbered_in_order(days, lost=()):
    """Ten jobs on each of these days of March, numbered without a gap. The logs of the lost days are left out."""
    starts = [(day, (day - 1) * 24 + hour) for day in days for hour in range(10)]
    return [job(number, start, start + 0.5) for number, (day, start) in enumerate(starts, 1) if day not in lost]


@log(*numbered_in_order([day for day in range(1, 16) if day != 5], lost=[12]))
def test_a_day_is_missing_only_if_its_job_numbers_are(cluster):
    assert cluster.ask("coverage", "period status days_that_may_be_short", **MARCH) == [
        (march(5), "thin", 0),
        (march(12), "missing", 1),
    ]


@log(*(line for number, line in enumerate(numbered_in_order([*range(1, 5), *range(6, 16)])) if number != 39))
def test_one_absent_number_is_no_evidence(cluster):
    assert cluster.ask("coverage", "period status days_that_may_be_short", **MARCH) == [(march(5), "thin", 1)]


@log(*numbered_in_order([1, 40]))
def test_a_long_silence_is_never_just_quiet(cluster):
    days = cluster.ask("coverage", "thin_days days_that_may_be_short", period="month", end="2024-03-31")
    assert days == [(30, 30)]


@log(
    *(
        job(10 * day + hour, (day - 1) * 24 + hour, (day - 1) * 24 + hour + 0.5, submit=(day - 5) * 24)
        for day in range(1, 20)
        for hour in range(10)
        if day != 10
    )
)
def test_the_numbers_of_a_lost_day_are_looked_for_where_its_jobs_queued(cluster):
    assert cluster.ask("coverage", "period status", **MARCH) == [(march(10), "missing")]
