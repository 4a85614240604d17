import csv
import json
import os
import pty
import shutil
import subprocess
import sys

import duckdb
import pytest

from crashes import digests
from harness import jobmart, marts, query
from in_process import run
from jobmart.pipeline import check
from jobmart.pipeline.dbt_runner import run_dbt
from jobmart.settings import Settings
from jobmart.store.connections import writing
from log_lines import HOUR, ended, sacct, sge, text


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder of mixed logs, with a bad line and a stray file, after its first load."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "logs/deep").mkdir(parents=True)
    lines = [sge(1, 0, 0, HOUR, slots=2, owner="=cmd()"), "bad \x1b[31m line", sge(2, 0, 0, HOUR, owner="[b]\x1b[2J")]
    (folder / "logs/accounting").write_text(text(*lines))
    (folder / "logs/deep/20240301").write_text(text(ended(0, HOUR, hosts="a/0*4")))
    (folder / "logs/notes.txt").write_text("remember the milk\n")
    (folder / "logs/.hidden").write_text("not looked at\n")
    return folder, run(folder, "load", "logs", status=1)


@pytest.fixture
def copy(site, tmp_path):
    shutil.copy(site[0] / "warehouse.duckdb", tmp_path)
    return tmp_path


def test_load_reports_each_cluster_and_each_fault(site):
    _, done = site
    assert "Grid Engine, cluster sge (the scheduler's name" in done.stdout
    assert "3 lines: 2 loaded, 0 duplicate, 0 skipped, 1 rejected" in done.stdout
    assert "3 jobs, 3 runs, 7.0 core-hours" in done.stdout
    assert len(done.stdout.splitlines()) < 10
    assert "notes.txt: the format is not recognised" in done.stderr
    assert "accounting, line 2: rejected, because a Grid Engine record has at least 43 fields" in done.stderr
    assert "hidden" not in done.stderr


def test_a_load_with_nothing_new_does_not_build(site, copy):
    done = run(copy, "load", site[0] / "logs/accounting")
    assert "already loaded and unchanged" in done.stdout
    assert "up to date" in done.stdout
    assert not done.stderr
    run(copy, "load", site[0] / "logs/accounting", "--strict", status=1)


def test_a_load_with_nothing_new_does_not_import_dbt(site, copy):
    (copy / "shadow").mkdir()
    (copy / "shadow/dbt.py").write_text("raise SystemExit('dbt was imported')")
    without_dbt = {"PYTHONPATH": os.pathsep.join([str(copy / "shadow"), *sys.path])}
    assert "up to date" in jobmart(copy, "load", site[0] / "logs/accounting", env=without_dbt).stdout
    assert "dbt was imported" in jobmart(copy, "build", "--full-refresh", env=without_dbt, status=1).stderr


def test_rejects_warn_unless_strict(tmp_path):
    content = text(sge(), "bad line")
    assert "warning: -, line 2" in jobmart(tmp_path, "load", "-", "--no-build", stdin=content).stderr
    jobmart(tmp_path, "load", "-", "--no-build", "--strict", "--db", "other.duckdb", stdin=content, status=1)


def test_names_from_logs_stay_text(site):
    folder, _ = site
    for command in (["usage", "--by", "user"], ["rejects"]):
        assert "\x1b" not in jobmart(folder, *command).stdout
    rows = list(csv.DictReader(run(folder, "usage", "--by", "user", "--format", "csv").stdout.splitlines()))
    assert [row["user"] for row in rows] == ["ann", "'=cmd()", "[b]\\x1b[2J"]


def test_a_locale_that_cannot_spell_a_name_is_no_crash(tmp_path):
    (tmp_path / "log").write_text(text(sge(), "zoë"), encoding="utf-8")
    run(tmp_path, "load", "log", "--no-build")
    assert "zo\\xeb" in jobmart(tmp_path, "rejects", "--format", "csv", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_usage_status_and_rejects_as_json(site):
    def ask(*command):
        return json.loads(run(site[0], *command, "--format", "json").stdout)

    assert ask("usage", "--by", "cluster,queue", "--period", "month", "--cluster", "sge") == [
        {
            "cluster": "sge",
            "queue": "all.q",
            "period": "2024-03-01",
            "jobs": 2,
            "core_hours": 3,
            "gpu_hours": 0,
            "cpu_hours": 0,
        }
    ]
    assert [(row["cluster"], row["jobs"], row["lines_rejected"]) for row in ask("status")] == [
        ("pbs", 1, 0),
        ("sge", 2, 1),
    ]
    assert [(row["line_number"], row["line"]) for row in ask("rejects")] == [(2, "bad \x1b[31m line")]


def test_marts_that_are_behind_say_so(copy):
    jobmart(copy, "load", "-", "--no-build", stdin=text(sge(3)))
    assert "behind" in run(copy, "status").stdout
    assert "warning: the marts are behind" in jobmart(copy, "usage").stderr
    assert "jobmart build" in run(copy, "check", status=1).stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("update build.project set jobmart_digest = 'older'", "from another version of jobmart; run `jobmart build`"),
        ("alter table build.project drop jobmart_digest", "from another version of jobmart; run `jobmart build`"),
        ("update build.project set digest = 'with a project that this folder does not name'", "up to date"),
        ("drop table build.project", "up to date"),  # As plain dbt leaves it.
    ],
)
def test_status_tells_of_an_upgrade(copy, change, said):
    with duckdb.connect(copy / "warehouse.duckdb") as connection:
        connection.execute(change)
    assert f"Marts:          {said}\n" in run(copy, "status").stdout


def test_rejects_knows_each_cluster_of_a_file_that_holds_several(tmp_path):
    (tmp_path / "both").write_text(text(*sacct({"Cluster": "ash"}, {"JobID": 2, "Cluster": "oak"}), "3|cut short"))
    (tmp_path / "other").write_text(text(sge(), "bad line"))
    run(tmp_path, "load", "both", "other", "--no-build")

    def ask(column, *command):
        return [row[column] for row in json.loads(run(tmp_path, *command, "--format", "json").stdout)]

    for cluster, line in {"ash": "3|cut short", "OAK": "3|cut short", "sge": "bad line"}.items():
        assert ask("line", "rejects", "--cluster", cluster) == [line]
    assert "Choose from ash, oak, sge." in run(tmp_path, "rejects", "--cluster", "elm", status=2).stderr
    assert ask("cluster", "status") == ["ash, oak", "sge"]


def test_check_shows_the_rows_that_fail(copy, monkeypatch):
    with duckdb.connect(copy / "warehouse.duckdb") as connection:
        connection.execute(
            """update marts.fct_job_run set core_seconds = 987654, is_last_attempt = false;
            insert into marts.fct_job_host from marts.fct_job_host;
            delete from marts.dim_user where user_name = 'ann';
            update raw.load set lines_loaded = lines_loaded + 1;
            create table marts.events as select * replace ('elsewhere' as cluster) from marts.fct_pbs_event;
            create or replace view marts.fct_pbs_event as from marts.events"""
        )
    broken = (
        *("days_add_up_to_runs", "each_job_has_one_last_attempt", "every_line_is_accounted_for"),
        *("sge_records_add_up_to_runs", "sge_events_add_up_to_runs", "pbs_records_reach_events"),
        *("pbs_ends_add_up_to_runs", "unique_together_fct_job_host", "relationships_fct_job_run_user_key"),
    )
    # test_core_marts.py runs the other hundreds.
    only = ["--select", *(f"{test}*" for test in broken)]
    monkeypatch.setattr(check, "run_dbt", lambda writer, words, *a, **k: run_dbt(writer, words + only, *a, **k))
    output = run(copy, "check", status=1).stdout
    assert "987654" in output
    for test in broken:
        assert f"FAILED {test}" in output


def test_settings_name_clusters_paths_and_the_warehouse(tmp_path):
    (tmp_path / "site/logs").mkdir(parents=True)
    (tmp_path / "site/logs/a").write_text(text(ended()))
    config = tmp_path / "site/my.toml"
    config.write_text('db = "a.duckdb"\n[clusters.north]\npaths = ["logs"]\ninput_timezone = "Europe/Rome"\n')
    load = ("load", "--config", config, "--no-build")
    assert f"cluster north (from {config})" in run(tmp_path, *load).stdout
    jobmart(tmp_path, *load, "site/logs/a", env={"JOBMART_DB": "b.duckdb"})
    jobmart(tmp_path, *load, "site/logs/a", "--db", "c.duckdb", "--cluster", "south", env={"JOBMART_DB": "b.duckdb"})
    for db, expected in {
        "site/a.duckdb": ("north", "Europe/Rome"), "b.duckdb": ("north", "Europe/Rome"), "c.duckdb": ("south", None)
    }.items():  # fmt: skip
        with duckdb.connect(tmp_path / db) as connection:
            assert connection.execute("select cluster, input_timezone from raw.load").fetchall() == [expected]


@pytest.mark.parametrize(
    ("arguments", "settings", "status", "message"),
    [
        (["load"], "", 2, "Name a file or folder"),
        (["load", "missing"], "", 1, "missing: No such file"),
        (["load", "x", "--input-timezone", "Europe/Pariss"], "", 2, "Did you mean Europe/Paris?"),
        (["load", "x", "--db", "marts.duckdb"], "", 2, "Choose another name"),
        (["usage"], "", 1, "there is no warehouse"),
        (["status", "--db", "x"], "", 1, "cannot be opened as a warehouse"),
        (["status"], 'timzone = "UTC"', 2, "Did you mean timezone?"),
        (["status"], "timezone = ", 2, "jobmart.toml: Invalid value"),
        (["status"], "fiscal_year_start_month = 13", 2, "from 1 to 12"),
        (["status"], '[clusters.a]\npaths = "x"', 2, "clusters.a.paths must be a list"),
    ],
)
def test_mistakes_get_a_message_and_make_no_warehouse(tmp_path, arguments, settings, status, message):
    (tmp_path / "jobmart.toml").write_text(settings)
    (tmp_path / "x").write_text(text(sge()))
    assert message in run(tmp_path, *arguments, status=status).stderr
    assert not list(tmp_path.glob("*.duckdb"))


def test_an_unknown_grouping_lists_the_valid_ones(site):
    assert "Choose from user, group" in run(site[0], "usage", "--by", "usr", status=2).stderr


def test_others_wait_and_then_name_the_holder(copy):
    (copy / "jobmart.toml").write_text("lock_wait_seconds = 0.2")
    with writing(Settings(copy / "warehouse.duckdb"), "load"):
        for command in ("build", "usage"):
            assert f"jobmart load (process {os.getpid()}" in jobmart(copy, command, status=1).stderr
    with duckdb.connect(copy / "warehouse.duckdb", read_only=True):
        assert f"PID {os.getpid()}" in jobmart(copy, "build", status=1).stderr
    assert query(copy / "warehouse.duckdb", "select count(*) from fct_job_run") == [(3,)]


def test_a_terminal_gets_a_progress_bar(tmp_path):
    (tmp_path / "log").write_text(text(sge()))
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "jobmart", "load", "log", "--no-build"]
    subprocess.run(command, cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"Loading" in os.read(screen, 65536)


def test_without_site_files_the_rest_says_which_to_supply(site):
    for command, kind in {"utilization": "capacity", "charges": "rates", "usage --by department": "membership"}.items():
        assert f"needs a {kind} file" in run(site[0], *command.split(), status=1).stderr
    for command in ("timeline --period all", "waits --percentiles 50", "efficiency", "failures", "coverage --all-days"):
        assert json.loads(run(site[0], *command.split(), "--format", "json").stdout)
    assert "ann" in run(site[0], "usage", "--by", "person", "--where", "queue=batch", "--where", "project=").stdout


def test_unload_shows_first_and_works_on_a_restored_backup(site, copy):
    backup, restored = copy / "backup.duckdb", copy / "restored"
    run(copy, "backup", backup)
    for schema in ("raw", "marts"):
        assert digests(backup, schema) == digests(site[0] / "warehouse.duckdb", schema)
    restored.mkdir()
    db = shutil.copy(backup, restored / "warehouse.duckdb")

    done = run(restored, "unload", "--cluster", "sge", status=1, typed="")
    assert ("To remove: 2 records" in done.stdout, "nothing was removed" in done.stderr) == (True, True)
    assert "Tried 1 line again: 0 can now be read" in run(restored, "rejects", "--retry").stdout
    assert "Tried 0 lines again" in run(restored, "rejects", "--retry", "--cluster", "pbs").stdout

    assert "1 job, 1 run, 4.0 core-hours" in run(restored, "unload", "--cluster", "sge", "--yes").stdout
    traces = {
        table
        for table, rows in marts(db, leave_out=()).items()
        if any(cell in ("sge", "=cmd()") for row in rows.to_pylist() for cell in row.values())
    }
    assert traces == set()
    run(restored, "load", site[0] / "logs/accounting", "--cluster", "right", "--no-build")
    assert "right" in run(restored, "status", "--loads").stdout

    run(restored, "backup", backup)
    for other in (backup, "warehouse.duckdb"):  # The first now has a load that the first warehouse lacks.
        assert "left alone" in run(copy, "backup", other, status=1).stderr
