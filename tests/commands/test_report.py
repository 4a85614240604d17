"""What the report takes for a whole month, and what it says of marts that are not all there."""

import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import duckdb
import polars as pl
import pytest

from in_process import run
from jobmart.report.logs import Logs


def logs(*stretches):
    """A run on every day of each stretch, which is a first day and a count of days."""
    days = [date.fromisoformat(first) + timedelta(day) for first, count in stretches for day in range(count)]
    table = pl.LazyFrame({"date": days, "cluster": "north", "runs_ended": 1})
    return Logs(SimpleNamespace(table=lambda name: table), None)


@pytest.mark.parametrize(
    ("stretches", "month"),
    [
        ([("2024-01-01", 70)], date(2024, 2, 1)),
        ([("2024-01-01", 61), ("2026-07-31", 1)], date(2024, 2, 1)),
        ([("2024-01-01", 61), ("2024-04-20", 3)], date(2024, 2, 1)),
        ([("2024-03-05", 3), ("2025-09-01", 1)], date(2024, 3, 1)),
    ],
)
def test_the_default_month_is_the_last_whole_one_or_else_the_busiest(stretches, month):
    assert logs(*stretches).last_whole_month() == month


def test_a_month_with_one_day_before_a_long_silence_is_not_whole():
    found = logs(("2024-01-01", 61), ("2025-06-01", 9))
    assert found.silences(date(2024, 3, 1)) == [(date(2024, 3, 2), date(2025, 5, 31))]
    assert found.silences(date(2024, 2, 1)) == []


@pytest.mark.parametrize("mart", ["fct_coverage_daily", "dim_bucket", "fct_job_host"])
def test_half_built_marts_are_named_as_such(demo_db, tmp_path, mart):
    shutil.copy(demo_db, tmp_path / "warehouse.duckdb")
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        connection.execute(f"drop table marts.{mart}; update build.model set watermark = -1 where name = '{mart}'")
    assert "Run `jobmart build`" in run(tmp_path, "report", status=1).stderr.splitlines()[-1]
