"""The two promises. Files in `released` are added to, and never changed."""

import lzma
import shutil
from datetime import date

import pytest

from harness import ROOT, jobmart, query
from jobmart import connect
from jobmart_loaders import FORMAT_VERSION
from log_lines import job, text
from public_names import public_names

RELEASED = ROOT / "tests/released"
# Cores times seconds, from the logs beside each stored warehouse.
CORE_SECONDS = {"hpcpack": 8 * 3600, "lsf": 2 * 100, "pbs": 4 * 100, "sge": 10 * 3600, "slurm": 2 * 100, "yarn": 2400}


def test_every_released_name_is_kept_and_every_new_one_is_listed(demo_db):
    listed, found = set((RELEASED / "public-names.txt").read_text().splitlines()), set(public_names(demo_db))
    assert sorted(listed - found) == [], "programs depend on these"
    assert sorted(found - listed) == [], "add these to public-names.txt"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_warehouse_opens_whole_and_goes_on(tmp_path, version):
    site = shutil.copytree(RELEASED / f"format-{version}", tmp_path / "site")
    db = site / "warehouse.duckdb"
    db.write_bytes(lzma.decompress((site / "warehouse.duckdb.xz").read_bytes()))
    assert "Europe/Paris" in jobmart(site, "status").stdout

    # Under another start the logs are parsed again, and each record must be known as the stored one.
    for log in (site / "logs").iterdir():
        log.write_bytes(b"\n" + log.read_bytes())
    (site / "late").write_text(text(job(2, 12, 14, slots=3)))
    jobmart(site, "load", "logs", "late")

    assert query(db, "select sum(lines_loaded) from fct_load where load_id > 10") == [(1,)]
    usage = query(db, "select cluster, sum(core_seconds) from fct_usage_daily group by all")
    assert dict(usage) == CORE_SECONDS | {"sge": (10 + 3 * 2) * 3600}
    assert query(db, "select line from fct_reject where load_id <= 10") == [("all.q:n1:cut short",)]
    # At 0.50 a core-hour. March was closed, so the late job is a correction.
    bill = connect(db).charges(by="department", period="month", cluster="sge", where={"resource": "core_hour"})
    assert bill.sort("period").select("period", "department", "amount", "is_closed").rows() == [
        (date(2024, 3, 1), "physics", 5, True),
        (date(2024, 4, 1), "physics", 3, False),
    ]
