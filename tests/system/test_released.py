"""The two promises. Files in `released` are added to, and never changed."""

import lzma
import shutil
from datetime import date

import pytest

from harness import ROOT, query
from in_process import run
from jobmart import connect
from jobmart_loaders import FORMAT_VERSION
from log_lines import job, text
from public_names import public_names

RELEASED = ROOT / "tests/released"
# Cores times seconds, from the logs beside each stored warehouse.
CORE_SECONDS = {"hpcpack": 8 * 3600, "lsf": 2 * 100, "pbs": 4 * 100, "sge": 10 * 3600, "slurm": 2 * 100, "yarn": 2400}
SINCE_FORMAT_2 = {"htcondor": 2 * 1800, "swf": 2 * 100}


def test_every_released_name_is_kept_and_every_new_one_is_listed(demo_db):
    listed, found = set((RELEASED / "public-names.txt").read_text().splitlines()), set(public_names(demo_db))
    assert sorted(listed - found) == [], "programs depend on these"
    assert sorted(found - listed) == [], "add these to public-names.txt"


@pytest.fixture(params=[1, 2])
def version(request):
    return request.param


@pytest.fixture
def core_seconds(version):
    return CORE_SECONDS | (SINCE_FORMAT_2 if version >= 2 else {})


@pytest.fixture
def db(tmp_path, version):
    folder = shutil.copytree(RELEASED / f"format-{version}", tmp_path / "site")
    (folder / "warehouse.duckdb").write_bytes(lzma.decompress((folder / "warehouse.duckdb.xz").read_bytes()))
    return folder / "warehouse.duckdb"


def test_a_stored_warehouse_is_read_as_it_is(db, core_seconds):
    site, stored, warehouse = db.parent, db.read_bytes(), connect(db)
    assert "Europe/Paris" in run(site, "status").stdout
    assert "all.q:n1:cut short" in run(site, "rejects").stdout
    hours = dict(warehouse.usage(by="cluster").select("cluster", "core_hours").rows())
    assert hours == pytest.approx({cluster: seconds / 3600 for cluster, seconds in core_seconds.items()})
    assert warehouse.charges(cluster="sge", where={"resource": "core_hour"})["amount"].to_list() == [5]
    for helper in ("utilization", "timeline", "waits", "efficiency", "failures", "coverage", "charged_runs"):
        assert len(getattr(warehouse, helper)()) > 0, helper
    assert warehouse.sql("select slots from raw.sge_record").rows() == [(5,)]
    assert warehouse.table("fct_job_run").collect()["core_seconds"].sum() == sum(core_seconds.values())
    run(site, "report", "--cluster", "sge", "--output", "report.html")
    assert "physics" in (site / "report.html").read_text(encoding="utf-8")
    assert db.read_bytes() == stored


def test_a_backup_leaves_both_files_in_the_stored_format(db, version):
    for _ in ("a new file", "an earlier backup"):
        run(db.parent, "backup", "backup.duckdb")
    for file in (db, db.with_name("backup.duckdb")):
        assert query(file, "select version, slots from raw.format, raw.sge_record") == [(version, 5)]
        assert "behind" not in run(db.parent, "status", "--db", file).stdout


def test_a_stored_warehouse_is_migrated_whole_and_goes_on(db, version, core_seconds):
    site, [(stored_loads,)] = db.parent, query(db, "select max(load_id) from raw.load")
    # Under another start the logs are parsed again, and each record must be known as the stored one.
    for log in (site / "logs").iterdir():
        log.write_bytes(b"\n" + log.read_bytes())
    (site / "late").write_text(text(job(2, 12, 14, slots=3)))
    # March was closed before there were PIs or levels, which must not bill it again.
    (site / "members").write_text("user,department,pi\nann,physics,bob\n")
    (site / "tree").write_text("unit,parent,name\nphysics,Science,Physics\n")
    run(site, "load", "logs", "late", "members", "tree")

    assert query(db, "from raw.format") == [(FORMAT_VERSION,)]
    assert query(db, "select distinct cluster from fct_charge_daily where is_correction") == [("sge",)]
    later = f"load_id > {stored_loads}"
    assert query(db, f"select sum(lines_loaded) from fct_load where {later} and site_file is null") == [(1,)]
    usage = query(db, "select cluster, sum(core_seconds) from fct_usage_daily group by all")
    assert dict(usage) == core_seconds | {"sge": (10 + 3 * 2) * 3600}
    assert query(db, f"select line from fct_reject where not {later}") == [("all.q:n1:cut short",)]
    # At 0.50 a core-hour. March was closed, so the late job is a correction.
    bill = connect(db).charges(
        by="level_1,department,pi", period="month", cluster="sge", where={"resource": "core_hour"}
    )
    assert bill.sort("period").select("period", "level_1", "department", "pi", "amount", "is_closed").rows() == [
        (date(2024, 3, 1), "Science", "Physics", "bob", 5, True),
        (date(2024, 4, 1), "Science", "Physics", "bob", 3, False),
    ]
    if version >= 2:
        # HTCondor's core-hour takes 20 W, and 3 of the grant's 10 service units.
        assert connect(db).energy(cluster="htcondor")["estimated_kwh"].to_list() == [pytest.approx(0.02)]
        assert connect(db).allocations().select("used", "balance").rows() == [(3, 7)]
        credits = "select cluster, amount from fct_charge_daily where resource = 'adjustment'"
        assert query(db, credits) == [(None, -1.25)]
