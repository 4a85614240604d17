"""Each helper on a few rows, with the arithmetic beside them."""

from datetime import date
from decimal import Decimal

import pytest

from frames import DAY, HOUR, columns, frame
from jobmart import IncompleteChargesWarning
from jobmart.helpers.charges import charges
from jobmart.helpers.coverage import coverage
from jobmart.helpers.efficiency import efficiency
from jobmart.helpers.failures import failures
from jobmart.helpers.selection import Selection
from jobmart.helpers.usage import usage
from jobmart.helpers.utilization import utilization
from jobmart.helpers.waits import waits

NEXT_DAY = date(2024, 3, 2)


def runs(*rows, **more):
    numbered = [{"run_key": number, "job_key": number} | row for number, row in enumerate(rows)]
    return frame("fct_run_measure", *numbered, start_date=DAY, **more)


def test_usage_is_largest_first_and_an_unknown_sum_is_null():
    days = frame(
        "fct_usage_daily",
        {"user": "ann", "core_seconds": 2 * HOUR, "cpu_seconds": HOUR},
        {"user": "ann", "core_seconds": HOUR},
        {"user": "bob", "core_seconds": 4 * HOUR},
        {"user": "eve"},
        {"user": "only submitted", "jobs_ended": 0},
        jobs_ended=1,
        jobs_started=0,
    )
    assert usage(Selection(["user"]), days).rows() == [
        ("bob", 1, 4, None, None),
        ("ann", 2, 3, None, 1),
        ("eve", 1, None, None, None),
    ]
    assert usage(Selection(start=NEXT_DAY), days).is_empty()


def test_thirds_of_a_job_add_up_to_one():
    thirds = [{"department": name, "payer_share": 1 / 3} for name in "abc"]
    days = frame("fct_usage_daily", *thirds, core_seconds=6 * HOUR, jobs_ended=1, jobs_started=1)
    assert usage(Selection(where={"department": list("abc")}), days)["jobs"].item() == 1
    assert columns(usage(Selection(["department"]), days), "jobs core_hours") == [(0.333333, 2)] * 3


def test_a_run_of_two_days_is_one_run_and_its_maximum_is_whole():
    parts = [(0, DAY, 6), (0, NEXT_DAY, 2), (1, NEXT_DAY, 1)]
    days = frame(
        "fct_run_daily",
        *({"run_key": key, "day": day, "core_seconds": hours * HOUR} for key, day, hours in parts),
        end_date=NEXT_DAY,
    )
    whole = runs({"cores": 4, "core_seconds": 8 * HOUR}, {"cores": 1, "core_seconds": HOUR})
    names = "runs mean_core_hours max_core_hours mean_cores mean_cores_by_core_hours"
    assert columns(usage(Selection(), days, names.split(), parts=days, runs=whole), names) == [
        (2, 4.5, 8, 2.5, round(33 / 9, 6))
    ]
    assert columns(usage(Selection(start=NEXT_DAY), days, names.split(), parts=days, runs=whole), names) == [
        (2, 1.5, 8, 2.5, 3)
    ]
    for name, value in zip(names.split(), (2, 4.5, 8, 2.5, round(33 / 9, 6)), strict=True):
        assert columns(usage(Selection(), days, name, parts=days, runs=whole), name) == [value]


def test_usage_and_utilization_leave_out_the_same_days():
    """10 of 100 hours on one day. The next has no capacity, and the third's usage is unknown."""
    days = [(DAY, 10 * HOUR, 100 * HOUR), (NEXT_DAY, 7 * HOUR, None), (date(2024, 3, 3), None, 100 * HOUR)]
    rows = [
        {"day": day, "date": day, "core_seconds": used, "capacity_core_seconds": held, "capacity_cores": held and 4}
        for day, used, held in days
    ]
    capacity = frame("fct_utilization_daily", *rows, cluster="a")
    logs = frame("fct_coverage_daily", {"date": NEXT_DAY, "status": "thin"}, {"date": DAY, "status": "ok"}, cluster="a")
    answer = utilization(Selection(), capacity, logs)
    assert columns(answer, "utilization core_hours_without_capacity days doubtful_days") == [(0.1, 7, 3, 1)]
    used = frame("fct_usage_daily", *({"day": day, "core_seconds": used} for day, used, _ in days), cluster="a")
    assert columns(usage(Selection(), used, "utilization", capacity=capacity), "utilization") == [0.1]


def test_percentiles_interpolate_and_an_array_can_count_once():
    tasks = runs(
        *({"wait_seconds": wait, "array_index": wait, "submission_key": 1} for wait in (30, 10, 20)),
        {"wait_seconds": 100},
    )
    assert columns(waits(Selection(), tasks, [50, 90]), "runs p50_wait_seconds p90_wait_seconds") == [(4, 25, 79)]
    assert columns(waits(Selection(), tasks, [50], tasks), "runs p50_wait_seconds") == [(2, 55)]


def test_efficiency_is_a_ratio_of_the_measured_runs_sums():
    answer = efficiency(
        Selection(),
        runs(
            {"core_seconds": 9 * HOUR, "cpu_seconds": 0, "cpu_efficiency": 0, "memory_kind": "virtual"},
            {"core_seconds": HOUR, "cpu_seconds": HOUR, "cpu_efficiency": 1, "memory_kind": "resident"},
            {"core_seconds": 10 * HOUR},
            {"start_date": None, "outcome": "timeout"},
        ),
    )
    assert columns(answer, "runs cpu_efficiency cpu_measured_share memory_kind timeouts idle_runs") == [
        (3, 0.1, 0.5, "mixed", 0, None)
    ]


def test_lost_hours_are_zero_without_a_failure_and_null_where_unknown():
    answer = failures(
        Selection(["user"]),
        runs(
            {"user": "ann", "is_failed": True, "core_seconds": HOUR},
            {"user": "ann", "is_failed": False, "core_seconds": 5 * HOUR},
            {"user": "bob", "is_failed": False, "core_seconds": HOUR},
            {"user": "eve", "is_failed": True},
            {"user": "cancelled in the queue", "is_tried": False},
            is_tried=True,
        ),
    )
    assert columns(answer, "user failure_rate lost_core_hours") == [("ann", 0.5, 1), ("bob", 0, 0), ("eve", 1, None)]


def test_coverage_lists_gaps_and_a_period_has_its_worst_days_status():
    days = frame(
        "fct_coverage_daily",
        *({"period": date(2024, 3, n), "status": s} for n, s in enumerate(["ok", "thin", "missing"], 1)),
    )
    assert columns(coverage(Selection(period="day"), days, all_days=False), "status") == ["thin", "missing"]
    assert columns(coverage(Selection(), days, all_days=False), "status days thin_days") == [("missing", 3, 1)]


def test_a_correction_cancels_only_its_own_lines_unpriced_hours():
    lines = frame(
        "fct_charge_daily",
        {"user_name": "ann", "quantity": 10},
        {"user_name": "ann", "quantity": -10, "is_correction": True, "day": NEXT_DAY},
        {"user_name": "ann", "quantity": 10, "rate": 2, "amount": 20, "is_correction": True, "day": NEXT_DAY},
        {"user_name": "bob", "quantity": 3, "day": NEXT_DAY},
        resource="core_hour",
    ).with_columns(core_hours="quantity")
    for selection, hours in ((Selection(), 13), (Selection(start=NEXT_DAY), 3)):
        with pytest.warns(IncompleteChargesWarning, match="extend the rates file"):
            answer = charges(selection, lines, lines, frame("fct_usage_daily"), frame("dim_membership"))
        assert columns(answer, "core_hours amount of_which_corrections unpriced_core_hours") == [
            (hours, Decimal(20), Decimal(20), 3)
        ]
