"""A command replaces only what it wrote, and lets nobody read more than before."""

import errno
import os
import shutil

import duckdb
import portalocker
import pytest

from in_process import mode, run
from jobmart import JobmartError
from jobmart.demo.folder import prepare_demo
from jobmart.report.own_pages import write_page
from jobmart.settings import Settings
from jobmart.store.connections import WarehouseBusyError, reading, writing
from jobmart.store.permissions import take_after, with_umask
from jobmart.store.replacing import replacing
from log_lines import sge, text


@pytest.fixture
def small(tmp_path):
    """A folder with a log, and a warehouse that has no marts."""
    (tmp_path / "log").write_text(text(sge()))
    run(tmp_path, "load", "log", "--no-build")
    return tmp_path


def change(db, sql):
    with duckdb.connect(db) as connection:
        connection.execute(sql)


def test_a_new_warehouse_and_all_beside_it_are_private(tmp_path):
    with with_umask(0o022):
        with writing(Settings(tmp_path / "w.duckdb"), "load") as writer, writer.connect() as connection:
            connection.execute(
                """create table t as select 1; set threads = 1; set memory_limit = '20MB';
                create temp table spilled as select md5(i::varchar) from range(1000000) as numbers (i)"""
            )
            assert {path.name: mode(path) for path in tmp_path.iterdir()} == {
                "w.duckdb": 0o600, "w.duckdb.wal": 0o600, "w.duckdb.lock": 0o600, "w.duckdb.tmp": 0o700
            }  # fmt: skip
        (tmp_path / "mine").touch()
    assert mode(tmp_path / "mine") == 0o644


def test_a_warehouse_that_was_opened_to_a_group_stays_so_and_its_backup_is_private(small):
    db, backup = small / "warehouse.duckdb", small / "backup.duckdb"
    db.chmod(0o640)
    run(small, "backup", backup)
    assert (mode(db), mode(small / "warehouse.duckdb.lock"), mode(backup)) == (0o640, 0o640, 0o600)
    for before, after in ((0o400, 0o400), (0o644, 0o640)):
        backup.chmod(before)
        run(small, "backup", backup)
        assert mode(backup) == after


def test_a_groups_rights_do_not_pass_to_another_group(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    old.touch(0o640)
    new.touch()
    try:
        os.chown(old, -1, next((group for group in os.getgroups() if group != old.stat().st_gid), 4711))
    except PermissionError:
        pytest.skip("this user is in one group only")
    monkeypatch.setattr(os, "chown", lambda *_: None)  # As for a user who is not in the old file's group.
    take_after(new, old)
    assert mode(new) == 0o600


@pytest.mark.parametrize(
    ("only_in_backup", "refusal"),
    [
        (
            "insert into raw.statement (month, closed_at, last_load_id) values ('2024-03-01', now(), 1)",
            "holds a closed month",
        ),
        ("update raw.statement set closed_at = '2024-03-05'", "holds a closed month"),
        ("insert into raw.secret values ('key')", "holds a key of pseudonyms"),
        ("drop schema raw cascade", "is no earlier backup"),
    ],
)
def test_backup_never_replaces_the_only_copy(small, only_in_backup, refusal):
    change(
        small / "warehouse.duckdb",
        "insert into raw.statement (month, closed_at, last_load_id) values ('2024-02-01', '2024-03-02', 1)",
    )
    run(small, "backup", "backup.duckdb")
    change(small / "backup.duckdb", only_in_backup)
    before = (small / "backup.duckdb").read_bytes()
    assert refusal in run(small, "backup", "backup.duckdb", status=1).stderr
    assert (small / "backup.duckdb").read_bytes() == before


def test_other_files_are_left_alone(small):
    run(small, "backup", "backup.duckdb")
    (small / "web").mkdir()
    (small / "web/index.html").write_text("<!DOCTYPE html><title>Made by jobmart's users</title>")
    (small / "mine/dbt_packages/jobmart").mkdir(parents=True)
    (small / "mine/dbt_packages/jobmart/draft.sql").write_text("select 1")
    before = {path: path.read_bytes() for path in small.rglob("*.*") if path.is_file()}
    for file in ("log", "backup.duckdb", "web/index.html"):
        assert "left alone" in run(small, "report", "--output", file, status=1).stderr
    assert "left alone" in run(small, "docs", "--output", "web", status=1).stderr
    assert "left alone" in run(small, "init", "mine", status=2).stderr
    for file in ("warehouse.duckdb.lock", "warehouse.duckdb.wal"):
        assert "left alone" in run(small, "backup", file, status=1).stderr
        assert "that is the warehouse" in run(small, "report", "--output", file, status=2).stderr
    assert {path: path.read_bytes() for path in before} == before
    assert (small / "log").read_text() == text(sge())


def test_a_report_replaces_an_earlier_one_and_keeps_its_permissions(demo, demo_db, tmp_path):
    page = shutil.copy(demo / "jobmart-demo/report.html", tmp_path / "report.html")
    page.chmod(0o600)
    run(tmp_path, "report", "--db", demo_db, "--month", "2024-02", "--cluster", "elm")
    assert ("Computing report, February 2024" in page.read_text(), mode(page)) == (True, 0o600)


def test_a_write_that_fails_leaves_the_file_from_before_and_nothing_else(tmp_path):
    def fill_the_disk():
        with replacing(tmp_path / "page") as draft:
            draft.write_text("half")
            assert mode(draft.parent) == 0o700
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "page").write_text("whole")
    with pytest.raises(JobmartError, match="The file from before stays"):
        fill_the_disk()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_a_page_is_replaced_whole_through_a_link_and_can_go_to_a_pipe(tmp_path):
    page, link, pipe = (tmp_path / name for name in ("page", "link", "pipe"))
    with with_umask(0o027):
        write_page(page, b"old")
    link.symlink_to(page)
    with page.open() as reader:
        write_page(link, b"new")
        assert (reader.read(), page.read_text(), mode(page), link.is_symlink()) == ("old", "new", 0o640, True)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_page(pipe, b"piped")
        assert reader.read() == "piped"


def test_the_demo_replaces_its_own_logs_and_no_others(tmp_path):
    def simulate(days):
        prepare_demo(tmp_path, None, 1, days, lambda *_: None)

    simulate(2)
    first_day = tmp_path / "logs/birch/20240101"
    first_day.chmod(0o600)
    simulate(1)
    assert (list(first_day.parent.iterdir()), mode(first_day)) == ([first_day], 0o600)
    (tmp_path / "logs/birch/mine").write_text("precious")
    with pytest.raises(JobmartError, match="mine is not the demo's"):
        simulate(1)
    assert (tmp_path / "logs/birch/mine").read_text() == "precious"


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS])
def test_a_lock_that_the_file_system_cannot_give_is_not_called_held(small, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(portalocker.portalocker, "LOCKER", refuse)
    settings = Settings(small / "warehouse.duckdb", lock_wait_seconds=0)
    for access in (reading(settings), writing(settings, "load")):
        with pytest.raises(JobmartError, match=f"cannot lock files .*{os.strerror(number)}") as refusal, access:
            pass
        assert not isinstance(refusal.value, WarehouseBusyError)
