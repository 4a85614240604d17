"""The published copy and the Parquet export."""

import os
import shutil
import subprocess
import sys

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest

from harness import ROOT, jobmart, query
from jobmart import connect

OLD_DUCKDB = ROOT / ".venv/old-duckdb"
NAMES = r"(?i)user\d{3}|(phys|chem|biol)-10\d|(relax|align|train)_\d"
SECRET = "run --password=hunter2"


@pytest.fixture(scope="module")
def shared(demo, tmp_path_factory):
    """The demo, with a secret wherever a log can hold a command line, and its copies."""
    folder = tmp_path_factory.mktemp("shared")
    shutil.copy(demo / "jobmart-demo/demo.duckdb", folder / "warehouse.duckdb")
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute(
            f"""update raw.sge_record
                set trailing_fields = ['0', '0', 'NONE', '0', '0', '0', 'login', '/home/user001', '{SECRET}'];
            update marts.fct_lsf_job set command = '{SECRET}', job_name = '{SECRET}';
            update marts.fct_job_run set job_name = '{SECRET}' where scheduler = 'lsf';
            update marts.fct_yarn_application set diagnostics = '{SECRET}', queue = 'root.user001_a';
            update raw.pbs_record set other_pairs = 'Submit_arguments={SECRET}';
            insert into raw.reject (load_id, line_number, reason, line) values (1, 1, 'unreadable', '{SECRET}')"""
        )
    jobmart(folder, "publish", "bi/plain.duckdb")
    jobmart(folder, "publish", "hidden.duckdb", "--pseudonymize")
    return folder


def marts_matching(db, pattern):
    tables = query(db, "select table_name from information_schema.tables where table_schema = 'marts'")
    texts = "select column_name from duckdb_columns() where table_name = ? and data_type = 'VARCHAR'"
    return [
        table
        for (table,) in tables
        for columns in [", ".join(f'"{name}"' for (name,) in query(db, texts, table))]
        if columns
        and query(db, f"select 1 from {table} where regexp_matches(concat_ws(' ', {columns}), ?) limit 1", pattern)
    ]


def test_a_copy_has_the_marts_and_their_comments_but_no_command_lines(shared):
    warehouse, copy = shared / "warehouse.duckdb", shared / "bi/plain.duckdb"
    assert query(copy, "select distinct table_schema from information_schema.tables") == [("marts",)]
    assert set(connect(warehouse).tables()) - set(connect(copy).tables()) == {"fct_reject"}
    assert query(copy, "select count(*) from duckdb_columns() where schema_name = 'marts' and comment is null") == [
        (0,)
    ]
    assert len(marts_matching(warehouse, "hunter2")) == 6
    assert marts_matching(copy, "hunter2") == []
    assert connect(copy).charges().equals(connect(warehouse).charges())


@pytest.mark.skipif(not OLD_DUCKDB.exists(), reason="`make test` installs DuckDB 1.2")
def test_duckdb_1_2_reads_every_mart_under_any_file_name(shared, tmp_path):
    shutil.copy(shared / "bi/plain.duckdb", tmp_path / "marts.duckdb")
    script = """if True:
        import duckdb
        assert duckdb.__version__.startswith("1.2.")
        connection = duckdb.connect("marts.duckdb", read_only=True)
        for (name,) in connection.sql("select table_name from information_schema.tables").fetchall():
            connection.sql(f"select max(hash(mart)) from marts.marts.{name} as mart").fetchall()
        print(connection.sql("select sum(amount) from marts.marts.fct_run_charge").fetchone()[0])"""
    environment = os.environ | {"PYTHONPATH": str(OLD_DUCKDB)}
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    ((expected,),) = query(shared / "warehouse.duckdb", "select sum(amount) from fct_run_charge")
    assert found.split()[-1] == str(expected)


def test_pseudonyms_hide_names_and_keys_but_keep_every_figure(shared):
    warehouse, copy = shared / "warehouse.duckdb", shared / "hidden.duckdb"
    assert len(marts_matching(warehouse, NAMES)) >= 10
    assert marts_matching(copy, NAMES) == []
    assert query(copy, "select count(uid) + count(gid) from fct_slurm_job") == [(0,)]
    for table, key in {
        "dim_user": "user_key", "dim_group": "group_key", "fct_job_run": "job_key", "fct_sge_event": "sge_event_id"
    }.items():  # fmt: skip
        keys = f"select {key} from {table} where {key} <> -1"
        assert not set(query(copy, keys)) & set(query(warehouse, keys))
    joined = """select count(*) from fct_job_run inner join dim_user using (user_key, user_name)
        inner join dim_queue using (queue_key) inner join fct_job_host using (run_key)"""
    assert query(copy, joined) == query(warehouse, joined)
    for by in ("person", "department,account,group"):
        hidden, plain = (connect(db).usage(by=by)["core_hours"].to_list() for db in (copy, warehouse))
        assert hidden == pytest.approx(plain)


def test_the_export_has_the_same_aliases_and_is_partitioned_by_month(shared):
    (shared / "lake/mine").mkdir(parents=True)
    jobmart(shared, "export", "lake", "--pseudonymize")
    lake, copy = shared / "lake", shared / "hidden.duckdb"
    assert {path.name for path in lake.iterdir()} == {*connect(copy).tables(), "mine", "_jobmart_marts.txt"}
    march = pl.read_parquet(lake / "fct_job_run/month=2024-03").select("run_key", "user_name").sort("run_key").rows()
    assert march == query(copy, "select run_key, user_name from fct_job_run where month(end_date) = 3 order by 1")
    for mart in connect(copy).tables():
        types = " ".join(map(str, pq.read_schema(next((lake / mart).rglob("*.parquet"))).types))
        assert not any(odd in types for odd in ("uint", "[ns", "extension", "dictionary", "null"))
    assert "would now get real names" in jobmart(shared, "export", "lake", status=1).stderr


def test_nothing_else_is_replaced(shared):
    (shared / "notes").write_text("precious")
    (shared / "other/dim_user").mkdir(parents=True)
    shutil.copy(shared / "warehouse.duckdb", shared / "backup.duckdb")
    with duckdb.connect(shared / "sales.duckdb") as connection:
        connection.execute("create schema marts; create table marts.fct_order (id integer)")
    assert "left alone" in jobmart(shared, "publish", "sales.duckdb", status=1).stderr
    for command in ("publish warehouse.duckdb", "publish backup.duckdb", "publish notes", "export other"):
        assert "left alone" in jobmart(shared, *command.split(), status=1).stderr
    assert "would now get real names" in jobmart(shared, "publish", "hidden.duckdb", status=1).stderr
