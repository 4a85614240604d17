"""From the wheel, in an empty folder: init, a model of one's own, the nightly load, the report and the docs."""

import json
import shutil
import subprocess
import sys
import zipfile

import duckdb
import pytest

import in_process
from bundles import read_bundle
from harness import ROOT, jobmart, query, run_notebooks
from log_lines import job, text
from pages import Page

MARKUP = "<script>&amp;"
QUEUE = f"{MARKUP}\x1b[31m"
# It can be made to fail without a change of code, which dbt would take long to parse.
MODEL = """select sum(core_seconds) / 3600 as hours from {{ ref('fct_job_run') }}
where if(job_name = 'bad', error('a bad job'), true)"""
LABS = "select 'a' as notes, 'b' as misspelt, 'ann' as head, 'c' as wing, 'd' as unmarked, 'e' as command"
MARKS = {"notes": "never", "misspelt": "nevr", "head": "user", "wing": "plain"}


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newcomer")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    installed, work = folder / "installed", folder / "my work"
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(installed)
    files = set(installed.rglob("*"))

    def run(*arguments, folder=work, **options):
        return jobmart(folder, *arguments, env={"PYTHONPATH": str(installed)}, **options)

    run("init", work, folder=folder)
    assert str(installed) in (work / "packages.yml").read_text()
    settings = (work / "jobmart.toml").read_text().replace("# publish", "publish")
    (work / "jobmart.toml").write_text(f'{settings}\n[clusters.north]\npaths = ["log"]\n')
    (work / "models/mine.sql").write_text(MODEL)
    (work / "models/labs.sql").write_text(LABS)
    columns = [{"name": name, "config": {"meta": {"share": share}}} for name, share in MARKS.items()]
    (work / "models/labs.yml").write_text(json.dumps({"models": [{"name": "labs", "columns": columns}]}))
    days = [day for day in range(-29, 31) if day not in (9, 10)]
    lines = [job(100 + day, 24 * day, 24 * day + 2, slots=1 + (day >= 0), owner=MARKUP, queue=QUEUE) for day in days]
    (work / "log").write_text(text(*lines))
    run("load")
    yield work, run
    assert {path for path in installed.rglob("*") if "__pycache__" not in path.parts} == files


def test_the_report_of_one_scheduler_with_no_site_files(newcomer):
    work, run = newcomer
    run("report", "--month", "2024-03", "--output", "march.html", "--cluster", "North")
    page = Page(work / "march.html")
    assert "Core-hours 116 Jobs" in page.text
    assert "no comparison with February, because some logs of March are missing" in page.text
    assert "north has no records for 10\u201311 March" in page.text
    assert "Load a capacity file" in page.text
    assert "Load a rates file" in page.text
    assert f"{MARKUP}\\x1b[31m" in page.text
    assert "svg" in page.tags
    assert not page.tags & {"script", "link", "img"}
    assert not page.attributes & {"src", "href"}
    assert "Choose from north" in in_process.run(work, "report", "--cluster", "south", status=2).stderr
    assert "and miss 2023-03" in in_process.run(work, "report", "--month", "2023-03", status=1).stderr


def test_the_dashboards_of_one_scheduler_with_no_site_files(newcomer, tmp_path):
    in_process.run(newcomer[0], "dashboards", tmp_path / "bundle.zip")
    bundle = read_bundle(tmp_path / "bundle.zip")
    assert not {"charges", "utilization", "energy", "grants"} & set(bundle["datasets"])
    assert "Load a rates file" in str(bundle["dashboards"]["jobmart-billing"]["position"])
    filters = bundle["dashboards"]["jobmart-overview"]["metadata"]["native_filter_configuration"]
    assert [each["name"] for each in filters] == ["Dates", "Cluster", "Period"]
    with duckdb.connect(newcomer[0] / "bi/jobmart.duckdb", read_only=True) as connection:
        for dataset in bundle["datasets"].values():
            metrics = ", ".join(each["expression"] for each in dataset["metrics"])
            assert len(connection.sql(f"select {metrics} from ({dataset['sql']})").fetchall()) == 1


def test_the_demos_report_and_a_departments(demo, demo_db, tmp_path):
    assert "Worth a look: on node007 of alder" in Page(demo / "jobmart-demo/report.html").text
    in_process.run(tmp_path, "report", "--db", demo_db, "--month", "2024-03", "--department", "Chemistry")
    ((amount,),) = query(
        demo_db, "select sum(amount) from fct_charge_daily where department = 'Chemistry' and month(date) = 3"
    )
    assert f"Charges (USD) {amount:,}" in Page(tmp_path / "report.html").text


def test_status_tells_of_a_model_that_failed(newcomer, tmp_path):
    work, run = newcomer
    copy = shutil.copytree(work, tmp_path / "work", symlinks=True)
    (copy / "models/mine.sql").write_text("select 1")
    assert "behind your project's models" in run("status", folder=copy).stdout
    bad_job = text(job(998, 0, 1, name="bad"))
    run("load", "-", "--cluster", "north", "--db", copy / "warehouse.duckdb", stdin=bad_job, status=1)
    said = run("status", "--db", copy / "warehouse.duckdb", folder=tmp_path).stdout
    assert "the last build failed: Runtime Error in model mine" in said


def test_a_sites_own_marks_hold_from_another_folder(newcomer, tmp_path):
    shutil.copy(newcomer[0] / "warehouse.duckdb", tmp_path)
    in_process.run(tmp_path, "publish", "hidden.duckdb", "--pseudonymize")
    ((head, *others),) = query(tmp_path / "hidden.duckdb", "from labs")
    assert (head[:5], others) == ("user-", ["c", None])


def test_the_notebooks_run_on_that_warehouse(newcomer):
    work, _ = newcomer
    outputs = run_notebooks(work / "notebooks", work, {"JOBMART_DB": "bi/jobmart.duckdb"})
    assert "Skipped: this needs a rates file" in outputs["5-chargeback"]


def test_the_notebooks_run_on_the_demo_and_are_committed_clean(demo):
    outputs = run_notebooks(ROOT / "notebooks", demo, {})
    assert len(outputs) == 7
    for name, output in outputs.items():
        assert "<svg" in output
        assert "Skipped" not in output
        cells = json.loads((ROOT / f"notebooks/{name}.ipynb").read_text())["cells"]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


def test_the_docs_site_has_the_users_model_and_its_lineage(newcomer):
    work, run = newcomer
    run("docs")
    assert "model.analytics.mine" in (work / "jobmart-docs/index.html").read_text(encoding="utf-8")
    manifest = json.loads((work / "jobmart-docs/manifest.json").read_text())
    assert manifest["parent_map"]["model.analytics.mine"] == ["model.jobmart.fct_job_run"]


def test_a_load_publishes_the_users_model_while_a_reader_holds_the_copy(newcomer):
    work, run = newcomer
    published, hours = work / "bi/jobmart.duckdb", "select hours from marts.mine"
    assert "Published" not in run("load").stdout
    published.chmod(0o640)
    with duckdb.connect(published, read_only=True) as dashboard:
        with (work / "log").open("a") as log:
            log.write(text(job(999, 31 * 24, 31 * 24 + 6, queue=MARKUP)))
        assert "Published" in run("load").stdout
        assert dashboard.execute(hours).fetchall() == [(58 + 116,)]
    assert query(published, hours) == [(58 + 116 + 6,)]
    assert published.stat().st_mode & 0o777 == 0o640

    (work / "jobmart.toml").write_text("pseudonymize = true\n" + (work / "jobmart.toml").read_text())
    assert "with pseudonyms" in run("load").stdout
    assert query(published, "select distinct user_name[:5], queue_name[:5] from fct_job_run") == [("user-", "user-")]
