"""A later copy writes only what has changed, and equals a fresh one."""

import shutil
from unittest.mock import patch

import duckdb
import pytest

from copies import assert_same_copies, copy_both_ways, watching_changes
from harness import query
from in_process import run
from jobmart import connect
from jobmart.sharing import slicing
from log_lines import text
from small_centre import FIR, SITE

HEADER = FIR.partition("\n")[0]
# Job 3 is read again with a step and another end, which moves its last hours into April. gil is new.
LATER = text(
    HEADER,
    "3|3|user008|lab|batch|COMPLETED|2024-03-04T08:00:00||2024-03-04T10:00:00|2024-04-01T10:00:00|28-00:00:00||n1|cpu=64||",
    "900000|900000|gil|lab|gpu|FAILED|2024-08-01T00:00:00||2024-08-01T01:00:00|2024-08-01T02:00:00|01:00:00||n2|cpu=3||",
)


@pytest.fixture
def folder(centre, tmp_path):
    shutil.copy(centre, tmp_path)
    return tmp_path


def test_new_records_rewrite_their_own_months_alone(folder):
    disguise = "--pseudonymize"  # test_incremental.py has copies without.
    with patch.object(slicing, "RECORDS_A_SLICE", 2):
        copy_both_ways(folder, "nightly", disguise)
    months = folder / "nightly/fct_job_run/site=here"
    before = {file.parent.name: file.stat().st_ino for file in months.rglob("*.parquet")}
    (folder / "later").write_text(LATER)
    run(folder, "load", "later", "--cluster", "fir")

    with patch.object(slicing, "RECORDS_A_SLICE", 2):
        assert copy_both_ways(folder, "nightly", disguise) == [True, True]
    after = {file.parent.name: file.stat().st_ino for file in months.rglob("*.parquet")}
    assert {name for name in after if after[name] != before.get(name)} == {f"month=2024-0{x}" for x in (3, 4, 8)}
    assert query(folder / "nightly.duckdb", "select core_seconds / 3600 from fct_job_run where job_number = 3") == [
        (64 * 28 * 24,)
    ]
    copy_both_ways(folder, "fresh", disguise)
    assert_same_copies(folder, "nightly", "fresh")


def test_all_is_written_again_after_any_other_change(folder):
    def kept_rows(*options):
        with watching_changes() as seen:
            run(folder, "publish", "copy.duckdb", *options)
        return seen == [True]

    assert (kept_rows(), kept_rows()) == (False, True)
    with duckdb.connect(folder / "copy.duckdb") as connection:
        connection.execute("delete from marts.fct_job_run")
    assert not kept_rows()
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute("update build.model set edition = 'other rules' where name = 'fct_job_run'")
    assert not kept_rows()
    assert (kept_rows("--pseudonymize"), kept_rows("--no-pseudonymize")) == (False, False)
    (folder / "rates").write_text(SITE["rates"].replace("0.20", "0.30"))
    run(folder, "load", "rates")
    assert not kept_rows()
    # Job 9 held 10 cores for the first hour of July.
    assert connect(folder / "copy.duckdb").charges(by=None, month="2024-07")["amount"].to_list() == [3]


def test_a_copy_whose_payers_or_refunds_are_not_the_warehouses_is_written_again(folder):
    """New records can change those without any change to a site file."""
    run(folder, "publish", "copy.duckdb")
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute("update marts.dim_membership set department = 'Other' where user_name = 'bob'")
    with watching_changes() as seen:
        run(folder, "publish", "copy.duckdb")
    assert seen == [False]


def test_a_lost_or_damaged_file_of_an_export_is_written_again(folder):
    run(folder, "export", "lake")
    (folder / "lake/fct_job_run/month=2023-03/data_0.parquet").write_text("damaged")
    (folder / "lake/fct_usage_daily/month=2023-03/data_0.parquet").unlink()
    run(folder, "export", "lake")
    lake = connect(folder / "lake")
    assert lake.usage(month="2023-03")["core_hours"].to_list() == [24]
    assert lake.jobs(month="2023-03")["user"].to_list() == ["eve"]
