"""What the helpers' commands print. The demo's logs run from 1 January to 9 April 2024, and its year starts in July."""

import csv
import io
import json

import pytest

from in_process import run
from jobmart import connect
from jobmart.helpers.registry import WITH_COMMANDS
from log_lines import job


def printed(db, *arguments):
    return run(db.parent, *arguments, "--db", db).stdout


def first_cells(table):
    return [line.split("  ")[0] for line in table.split("\n\n")[0].splitlines()[2:]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--period", "month"), ["2024-01", "2024-02", "2024-03", "2024-04*"]),
        (("--period", "month", "--start", "2024-02-02", "--end", "2024-03-31"), ["2024-02*", "2024-03"]),
        (("--period", "quarter"), ["2024 Q1", "2024 Q2*"]),
        (("--period", "fiscal_quarter"), ["FY2024 Q3", "FY2024 Q4*"]),
        (("--period", "fiscal_year"), ["FY2024*"]),
    ],
)
def test_periods_come_in_order_by_name_with_a_mark_on_a_partial_one(demo_db, options, expected):
    table = printed(demo_db, "usage", *options)
    assert first_cells(table) == expected
    assert "* Only a part of this period" in table


@pytest.mark.log(
    *(job(day * 20 + at, 24 * day + at, 24 * day + at + 1) for day in range(61) if day != 44 for at in range(20))
)
def test_a_month_with_a_lost_day_is_marked(cluster):
    assert first_cells(printed(cluster.db, "usage", "--period", "month", "--cluster", cluster.name)) == [
        "2024-03",
        "2024-04*",
    ]


@pytest.mark.log(job(1, 3, 4, submit=0.875, cpu=3150))
def test_a_table_has_the_main_columns_in_words_and_csv_has_all_exactly(cluster):
    waits = ("waits", "--cluster", cluster.name)
    heading, _, row, *_ = printed(cluster.db, *waits).splitlines()
    assert heading.split() == ["runs", "mean_wait", "p50_wait", "p90_wait", "p95_wait", "p99_wait", "max_wait"]
    assert row.split()[:3] == ["1", "2h", "08m"]
    assert "87.5%" in printed(cluster.db, "efficiency", "--cluster", cluster.name)
    assert "mean_bounded_slowdown" in printed(cluster.db, *waits, "--columns", "all")
    (exact,) = csv.DictReader(io.StringIO(printed(cluster.db, *waits, "--format", "csv")))
    assert (len(exact), exact["mean_wait_seconds"]) == (19, "7650.0")


@pytest.mark.parametrize("helper", [x for x in WITH_COMMANDS if "where" in x.shared_options], ids=lambda x: x.name)
def test_every_helper_takes_the_same_options(demo_db, helper):
    name = "pi" if helper.name == "allocations" else "cluster"
    by = ("--by", name.upper()) * ("by" in helper.shared_options) + ("--all-days",) * (helper.name == "coverage")
    left_out = "USER001" if name == "pi" else "ALDER"
    asked = (helper.command, *by, "--month", "2024-02", "--where", f"{name}!={left_out}", "--sort", name, "--top", 1)
    rows = json.loads(printed(demo_db, *asked, "--columns", name, "--format", "json"))
    assert {row[name] for row in rows} == {"user002" if name == "pi" else "birch"}
    assert set(rows[0]) <= {name, "period", *helper.keys}
    assert len(printed(demo_db, *asked).splitlines()[0].split()) <= 12


def test_a_table_of_runs_stops_at_a_thousand(demo_db):
    table = printed(demo_db, "jobs")
    assert len(first_cells(table)) == 1000
    assert "These are the first 1,000 rows" in table
    assert connect(demo_db).jobs(top=3).equals(connect(demo_db).jobs().head(3))
