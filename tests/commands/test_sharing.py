"""The published copy and the Parquet export."""

import json
import os
import re
import shutil
import subprocess
import sys

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest

from harness import ROOT, opened, query
from in_process import mode, run
from jobmart import connect
from jobmart.sharing.embedded_names import EmbeddedNames
from jobmart.sharing.queries import QUERY

OLD_DUCKDB = ROOT / ".venv/old-duckdb"
NAMES = r"(?i)user\d{3}|(phys|chem|biol)-10\d|(relax|align|train)_\d|smithlab"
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
            update marts.fct_run_finding set job_name = '{SECRET}' where scheduler = 'lsf';
            update marts.fct_yarn_application set diagnostics = '{SECRET}', queue = 'root.user001_a';
            update marts.fct_yarn_application set name = 'select ''hunter2'' from t' where job_number = 1;
            update marts.fct_job_run set job_name = 'select ''hunter2'' from t'
                where scheduler = 'yarn' and job_number = 1;
            create table marts.our_jobs as select job_name from marts.fct_job_run where scheduler = 'yarn';
            comment on column marts.our_jobs.job_name is 'A model of the site.';
            update marts.dim_group set group_name = 'smithlab' where group_name = 'medicine';
            update marts.dim_queue set queue_name = 'SmithLab_' || queue_name where queue_name = 'long';
            update marts.dim_host set host_name = 'smithlab' || host_name where cluster = 'fir';
            update marts.fct_job_run set host_list = 'n1,user002-ws,phys-101[1-2]' where scheduler = 'slurm';
            update raw.slurm_record set qos = 'chem-100_high', alloctres = alloctres || ',license/user003=1';
            update raw.pbs_record
                set other_pairs = 'Submit_arguments={SECRET}' || chr(10) || 'resources_used.smithlab=1';
            insert into raw.reject (load_id, line_number, reason, line) values (1, 1, 'unreadable', '{SECRET}')"""
        )
    run(folder, "publish", "bi/plain.duckdb")
    run(folder, "publish", "hidden.duckdb", "--pseudonymize")
    return folder


def marts_matching(db, pattern):
    texts = """select schema_name, table_name, string_agg('"' || column_name || '"', ', ') from duckdb_columns()
        where starts_with(schema_name, 'marts') and data_type = 'VARCHAR' group by all"""
    matches = "select 1 from {}.{} where regexp_matches(concat_ws(' ', {}), ?) limit 1"
    with opened(db) as connection:
        return [
            table
            for schema, table, columns in connection.execute(texts).fetchall()
            if connection.execute(matches.format(schema, table, columns), [pattern]).fetchall()
        ]


def test_a_copy_has_the_marts_and_their_comments_but_no_command_lines(shared):
    warehouse, copy = shared / "warehouse.duckdb", shared / "bi/plain.duckdb"
    assert query(copy, "select distinct table_schema from information_schema.tables order by 1") == [
        ("marts",),
        ("marts_support",),
    ]
    assert set(connect(warehouse).tables()) - set(connect(copy).tables()) == {"fct_reject", "dim_contact"}
    assert query(copy, "select count(*) from duckdb_columns() where schema_name = 'marts' and comment is null") == [
        (0,)
    ]
    views = query(copy, "select view_name from duckdb_views() where not internal")
    assert {("fct_run_daily",), ("fct_run_charge",)} <= set(views)
    assert len(marts_matching(warehouse, "hunter2")) == 9
    assert marts_matching(copy, "hunter2") == []
    names = "select count(*) - count(name) from fct_yarn_application"
    assert (query(warehouse, names), query(copy, names)) == ([(0,)], [(1,)])
    assert connect(copy).charges().equals(connect(warehouse).charges())


def test_no_copy_has_an_address_but_each_gives_the_same_advice_and_energy(shared):
    warehouse = connect(shared / "warehouse.duckdb")
    assert marts_matching(warehouse.path, "@example") == ["dim_contact"]
    figures = ["finding", "cluster", "runs", "cost", "saved_amount", "suggested_memory_bytes"]
    asked = {"month": "2024-02", "where": "scheduler!=lsf"}  # Its jobs' names are withheld here.
    expected = warehouse.advice(**asked).select(figures).sort(figures)
    for copy in (connect(shared / "bi/plain.duckdb"), connect(shared / "hidden.duckdb")):
        assert marts_matching(copy.path, "@example") == []
        assert copy.advice(**asked).select(figures).sort(figures).equals(expected)
        assert copy.energy(by="outcome")["estimated_kwh"].sum() == pytest.approx(warehouse.energy()["estimated_kwh"][0])
        assert copy.job("application_1704000000000_1001")["scheduler_message"].to_list() == [None]
    assert "0 with an address" in run(shared, "advice", "--db", "hidden.duckdb", "--output", "messages").stderr
    assert not any(re.search(NAMES, path.name + path.read_text()) for path in (shared / "messages").iterdir())


@pytest.mark.skipif(not OLD_DUCKDB.exists(), reason="`make test` installs DuckDB 1.2")
def test_duckdb_1_2_reads_every_mart_under_any_file_name(shared, tmp_path):
    shutil.copy(shared / "bi/plain.duckdb", tmp_path / "marts.duckdb")
    script = """if True:
        import duckdb
        assert duckdb.__version__.startswith("1.2.")
        connection = duckdb.connect("marts.duckdb", read_only=True)
        for schema, name in connection.sql("select table_schema, table_name from information_schema.tables").fetchall():
            connection.sql(f"select max(hash(mart)) from marts.{schema}.{name} as mart").fetchall()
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
    ((alias,),) = query(copy, "select distinct host_name[:22] from dim_host where cluster = 'fir'")
    assert (alias,) in query(copy, "select group_name from dim_group")
    assert {(f"{alias}_long",), ("batch",)} <= set(query(copy, "select queue_name from dim_queue"))
    for table, key in {
        "dim_user": "user_key", "dim_group": "group_key", "dim_host": "host_key",
        "fct_job_run": "job_key", "fct_sge_event": "sge_event_id"
    }.items():  # fmt: skip
        keys = f"select {key} from {table} where {key} <> -1"
        assert not set(query(copy, keys)) & set(query(warehouse, keys))
    joined = """select count(*) from fct_job_run inner join dim_user using (user_key, user_name)
        inner join dim_queue using (queue_key) inner join fct_job_host using (run_key)
        inner join dim_host using (host_key)"""
    assert query(copy, joined) == query(warehouse, joined)
    for by in ("person", "department,account,group"):
        hidden, plain = (connect(db).usage(by=by)["core_hours"].to_list() for db in (copy, warehouse))
        assert hidden == pytest.approx(plain)


def test_the_export_has_the_same_aliases_and_is_partitioned_by_month(shared):
    (shared / "lake/mine").mkdir(parents=True)
    run(shared, "export", "lake", "--pseudonymize")
    lake, copy = shared / "lake", shared / "hidden.duckdb"
    marts = {name for name in connect(copy).tables() if name.startswith(("fct_", "dim_", "our_"))}
    assert {path.name for path in lake.iterdir()} == {*marts, "mine", "_jobmart", "_jobmart_marts.txt"}
    march = pl.read_parquet(lake / "fct_job_run/month=2024-03").select("run_key", "user_name").sort("run_key").rows()
    assert march == query(copy, "select run_key, user_name from fct_job_run where month(end_date) = 3 order by 1")
    for mart in marts:
        types = " ".join(map(str, pq.read_schema(next((lake / mart).rglob("*.parquet"))).types))
        assert not any(odd in types for odd in ("uint", "[ns", "extension", "dictionary", "null"))
    assert "would now get real names" in run(shared, "export", "lake", status=1).stderr


def test_nothing_else_is_replaced(shared):
    (shared / "notes").write_text("precious")
    (shared / "other/dim_user").mkdir(parents=True)
    shutil.copy(shared / "warehouse.duckdb", shared / "backup.duckdb")
    with duckdb.connect(shared / "sales.duckdb") as connection:
        connection.execute("create schema marts; create table marts.fct_order (id integer)")
    assert "left alone" in run(shared, "publish", "sales.duckdb", status=1).stderr
    for command in ("publish warehouse.duckdb", "publish backup.duckdb", "publish notes", "export other"):
        assert "left alone" in run(shared, *command.split(), status=1).stderr
    assert "would now get real names" in run(shared, "publish", "hidden.duckdb", status=1).stderr


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("root.users.ann", "root.users.A"),
        ("ANN_gpu,annGpu+ann01/0*4", "A_gpu,AGpu+A01/0*4"),
        ("planning", "planning"),
        ("bigsmithlab[01-04]", "bigS[01-04]"),
        ("root.j_dot_doe,j-doe-ws", "root.J,J-ws"),
        ("p7_high,p70", "P_high,p70"),
        ("cpu=4096,gres/gpu=2,gres/smithlab=1,q4096", "cpu=4096,gres/gpu=2,gres/S=1,qN"),
    ],
)
def test_names_inside_other_names(text, hidden):
    names = {"ann": "A", "smith": "s", "smithlab": "S", "CAMPUS\\j.doe": "J", "p7": "P", "gpu": "G", "4096": "N"}
    assert EmbeddedNames(names.items()).hidden(text) == hidden


def test_a_name_that_is_a_query_is_told_from_others():
    queries = [
        "SELECT diagnosis, count(*) FR...'4711'(Stage-1)",
        "xyz...abc (Stage-12)",
        "insert overwrite table pay partition (day='1')",
        "\n  with ill as (\nselect",
        "-- monthly\nselect 1",
        "Hue: select name\nfrom staff",
        "select salary",
        "CREATE EXTERNAL TABLE t (a int)",
        "update t set a = 1",
        "from t insert into u",
    ]
    others = ["etl, daily", "Spark shell", "HIVE-0a1b", "select_features.py", "update daily index", "create report"]
    found = duckdb.execute("from unnest(?) as names (name) where regexp_matches(name, ?)", [queries + others, QUERY])
    assert [name for (name,) in found.fetchall()] == queries


def test_the_documented_bi_settings_read_the_marts_and_no_other_file(shared, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    (parameters,) = re.findall(r'^\{"connect_args.*', (ROOT / "docs/bi-tools.md").read_text(), re.MULTILINE)
    with duckdb.connect(shared / "bi/plain.duckdb", **json.loads(parameters)["connect_args"]) as connection:
        assert connection.execute("select count(*) from marts.dim_cluster where cluster = 'fir'").fetchall() == [(1,)]
        for attempt in (
            f"from '{tmp_path / 'other.csv'}'",
            f"attach '{shared / 'warehouse.duckdb'}' (read_only)",
            "set enable_external_access = true",
        ):
            with pytest.raises(duckdb.Error, match=r"disabled by configuration|Cannot (change|enable)"):
                connection.execute(attempt)


@pytest.fixture
def moved(shared, tmp_path):
    """The warehouse and its two copies, under paths that it has never published to."""
    for name in ("warehouse.duckdb", "bi/plain.duckdb", "hidden.duckdb"):
        shutil.copy(shared / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("file", "change", "refusal"),
    [
        ("views.duckdb", "create view mine as select 1", "is not a published copy"),
        ("plain.duckdb", "create view marts.busy as from marts.fct_job_run", "has the view marts.busy"),
        ("plain.duckdb", "create macro hours(seconds) as seconds / 3600", "has the macro main.hours"),
        ("plain.duckdb", "update marts.fct_load set loaded_at = '2020-01-01'", "a copy of another warehouse"),
        ("hidden.duckdb", "select 1", "would now get real names"),
    ],
)
def test_publish_replaces_only_its_own_copy_as_it_left_it(moved, file, change, refusal):
    with duckdb.connect(moved / file) as connection:
        connection.execute(change)
    before = (moved / file).read_bytes()
    assert refusal in run(moved, "publish", file, status=1).stderr
    assert (moved / file).read_bytes() == before


def test_an_unmarked_column_is_in_no_copy_nor_is_it_read_by_a_view_there(moved):
    with duckdb.connect(moved / "warehouse.duckdb") as connection:
        ((view,),) = connection.sql("select sql from duckdb_views() where view_name = 'fct_run_measure'").fetchall()
        connection.execute(f"alter table marts.fct_job_run add column script varchar default '{SECRET}'")
        connection.execute(view.replace("CREATE", "CREATE OR REPLACE", 1).replace("SELECT", "SELECT script,", 1))
    assert {"fct_job_run", "fct_run_measure"} <= set(marts_matching(moved / "warehouse.duckdb", "password"))
    run(moved, "publish", "plain.duckdb")
    run(moved, "export", "lake")
    assert marts_matching(moved / "plain.duckdb", "password") == []
    runs = "select count(*), sum(cores) from fct_run_measure"
    assert query(moved / "plain.duckdb", runs) == query(moved / "warehouse.duckdb", runs)
    for mart in ("fct_job_run", "fct_run_measure", "fct_run_finding"):
        assert SECRET not in pl.read_parquet(moved / "lake" / mart, columns=["job_name"])["job_name"]
        columns = pq.read_schema(next((moved / "lake" / mart).rglob("*.parquet"))).names
        assert ("run_key" in columns, "script" in columns) == (True, False)


def test_an_export_keeps_other_files_and_permissions(moved):
    run(moved, "export", "lake")
    lake, runs = moved / "lake", moved / "lake/fct_job_run"
    assert (mode(lake), mode(runs), mode(runs / "month=2024-03/data_0.parquet")) == (0o755, 0o755, 0o644)
    (runs / "month=2024-03").rename(runs / "month=2019-01")
    shutil.rmtree(lake / "dim_queue")
    mine = [lake / "dim_user/mine.parquet", runs / "month=2024-02/notes.txt", runs / "old/data_0.parquet"]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("precious")
    for path in lake.rglob("*"):
        path.chmod(0o750 if path.is_dir() else 0o640)

    run(moved, "export", "lake")
    assert [file.read_text() for file in mine] == ["precious"] * 3
    assert {(path.is_dir(), mode(path)) for path in lake.rglob("*")} == {(True, 0o750), (False, 0o640)}
    assert [path.exists() for path in (runs / "month=2019-01", runs / "month=2024-03", lake / "dim_queue")] == [
        False,
        True,
        True,
    ]


def test_pseudonyms_hold_from_another_folder(moved):
    (moved / "jobmart.toml").write_text("pseudonymize = true")
    run(moved, "publish", "warehouse.duckdb", status=1)  # Even a command that fails has stored the setting.
    (moved / "jobmart.toml").unlink()
    (moved / "other").mkdir()
    (moved / "other/jobmart.toml").write_text('db = "../warehouse.duckdb"')
    run(moved / "other", "export", "lake")
    users = pl.read_parquet(moved / "other/lake/dim_user").filter(pl.col("user_key") != -1)["user_name"]
    assert users.str.starts_with("user-").all()
