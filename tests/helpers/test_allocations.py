from datetime import date, timedelta

import polars as pl
import pytest

from frames import columns, frame
from jobmart import IncompleteChargesWarning, charts
from jobmart.helpers.allocations import allocations
from jobmart.helpers.selection import Selection

FIGURES = "used balance pace burn_per_day exhausted_on expiring_unused"


def day(text):
    return date.fromisoformat(f"2026-{text}")


def grant(amount, start="01-01", end="12-31", **more):
    return {"amount": amount, "start_date": day(start), "end_date": day(end)} | more


def daily(quantity, first, last, **more):
    days = (day(first) + timedelta(count) for count in range((day(last) - day(first)).days + 1))
    return [{"date": each, "quantity": float(quantity)} | more for each in days]


def ask(grants, uses, as_of=None, period=None, last_logged="04-10"):
    calendar = pl.LazyFrame({"date": pl.date_range(day("01-01"), day("12-31"), eager=True)})
    grants = [each | {"line_number": line} for line, each in enumerate(grants, 2)]
    return allocations(
        Selection(period=period),
        frame("dim_allocation", *grants, pool_key=1, account="a", unit="service_units"),
        frame("fct_allocation_use", *uses, pool_key=1, cluster="North", is_incomplete=False),
        frame("fct_usage_daily", {"date": day(last_logged)}),
        calendar.with_columns(month_start=pl.col("date").dt.month_start()),
        as_of and day(as_of),
    )


SPRING = [*daily(1000, "01-01", "01-15"), *daily(500, "03-12", "04-10")]


def test_a_grant_that_will_run_out():
    assert columns(ask([grant(100_000)], SPRING), FIGURES) == [(30_000, 70_000, 1.095, 500, day("08-28"), 0)]


def test_a_grant_that_will_expire_and_an_earlier_day():
    # 265 days are left after 10 April.
    assert columns(ask([grant(200_000)], SPRING), "exhausted_on expiring_unused") == [(None, 170_000 - 265 * 500)]
    assert columns(ask([grant(100_000)], SPRING, "01-10"), FIGURES) == [(10_000, 90_000, 3.65, 1000, day("04-10"), 0)]


def test_a_grant_that_ran_out_one_that_ended_and_one_to_come():
    assert columns(ask([grant(2500)], SPRING), "balance exhausted_on expiring_unused") == [(-27_500, day("01-03"), 0)]
    assert columns(ask([grant(20_000, end="01-30"), grant(10, "05-01")], SPRING), FIGURES) == [
        (15_000, 5000, 0.75, 500, None, 5000),
        (0, 10, None, None, None, None),
    ]


def test_a_grant_that_lasts_to_its_last_day_exactly():
    uses = daily(0.1, "04-01", "04-10")
    assert columns(ask([grant(3, "04-01", "04-30")], uses), "exhausted_on expiring_unused") == [(day("04-30"), 0)]
    assert columns(ask([grant(3.01, "04-01", "04-30")], uses), "exhausted_on expiring_unused") == [(None, 0.01)]


def test_the_grant_that_ends_first_is_spent_first_and_then_the_next_takes_over():
    grants, uses = [grant(1000, "04-01"), grant(155, "04-01", "06-30")], daily(10, "04-01", "04-10")
    # Together they last 115.5 days from 1 April.
    assert columns(ask(grants, uses), "used exhausted_on") == [(0, day("07-25")), (100, day("04-16"))]
    grants[1] = grant(35, "04-01", "06-30")
    assert columns(ask(grants, uses), "used balance exhausted_on") == [(65, 935, day("07-13")), (35, 0, day("04-04"))]
    grants[1] = grant(500, "04-01", "04-20")
    assert columns(ask(grants, uses), "exhausted_on expiring_unused") == [(day("07-29"), 0), (None, 300)]


def test_a_grant_for_one_cluster_and_a_credit():
    grants = [grant(100), grant(100, cluster="north")]
    uses = [*daily(120, "04-01", "04-01"), *daily(7, "04-02", "04-02", cluster="south"), *daily(-30, "04-03", "04-03")]
    assert columns(ask(grants, uses, "04-02"), "used") == [20 + 7, 100]
    assert columns(ask(grants, uses), "used") == [0, 97]


def test_use_that_is_unknown_is_not_zero():
    with pytest.warns(IncompleteChargesWarning, match="is not counted against 1 of the grants"):
        answer = ask([grant(100)], [{"date": day("04-01"), "is_incomplete": True}])
    assert columns(answer, "used balance is_incomplete") == [(None, None, True)]
    with pytest.warns(IncompleteChargesWarning, match="the logs end before 2026-05-01"):
        ask([grant(100)], [], "05-01")


def test_a_burn_down_and_its_chart():
    answer = ask([grant(36_500)], SPRING, period="month")
    assert columns(answer, "period as_of used_in_period used balance even_balance") == [
        (day("01-01"), day("01-31"), 15_000, 15_000, 21_500, 33_400),
        (day("02-01"), day("02-28"), 0, 15_000, 21_500, 30_600),
        (day("03-01"), day("03-31"), 10_000, 25_000, 11_500, 27_500),
        (day("04-01"), day("04-10"), 5000, 30_000, 6500, 26_500),
    ]
    chart = charts.burn_down(answer)
    drawn = [round(row["value"] * 36_500) for row in chart.data.values if not row["is_even"]]
    assert drawn == [36_500, 21_500, 21_500, 11_500, 6500]
    assert "a (service units, to 2026-12-31)" in charts.svg(chart)
