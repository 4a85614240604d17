"""Several sites' exports in one folder."""

import glob
import shutil
from decimal import Decimal

import duckdb
import polars as pl
import pytest
import yaml
from polars.testing import assert_frame_equal

from in_process import run
from jobmart import JobmartError, MissingSiteFileError, MixedSitesWarning, UnknownNameWarning, connect
from jobmart.store.columns import relationships
from log_lines import job, text

HELPERS = ("usage", "utilization", "timeline", "waits", "efficiency", "failures", "coverage", "charges")
# Site beta also has a cluster `fir`, a `bob`, a department Physics and a job 9. All is on 1 March 2024.
# bob holds 1 core for 2 hours, hal for 3, and a run with no owner's department for 5.
BETA = {
    "fir": text(job(9, 1, 3, owner="bob"), job(11, 1, 4, owner="hal"), job(12, 1, 6, owner="ivy")),
    "membership": "user,department\nbob,Physics\nhal,Law\n",
    "rates": "cluster,start_date,core_hour\nfir,2024-01-01,1\n",
    "jobmart.toml": 'site_files = ["membership", "rates"]\n[clusters.fir]\npaths = ["fir"]\n',
}


@pytest.fixture(scope="module")
def sites(centre, tmp_path_factory):
    """alpha is the small centre. The lake is beside their folders."""
    top = tmp_path_factory.mktemp("sites [1]")
    for name in ("alpha", "beta"):
        (top / name).mkdir()
    shutil.copy(centre, top / "alpha")
    for name, content in BETA.items():
        (top / "beta" / name).write_text(content)
    run(top / "beta", "load")
    run(top / "alpha", "export", "../lake", "--site", "alpha")
    run(top / "beta", "export", "../lake", "--site", "beta", "--only-used-schedulers")
    return top


@pytest.fixture
def lake(sites):
    return connect(sites / "lake")


@pytest.fixture
def own(sites, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(sites, tmp_path / "own")


def rows(frame, columns):
    return frame.select(columns.split()).rows()


def test_names_that_two_sites_have_stay_apart(lake):
    march = {"month": "2024-03"}
    users = dict(rows(lake.usage(by="user", **march), "user core_hours"))
    assert (users["bob (alpha)"], users["bob (beta)"], users["hal"], "bob" in users) == (28, 2, 3, False)
    assert rows(lake.usage(by="cluster", **march), "cluster core_hours") == [
        ("fir (alpha)", 396),
        ("elm", 300),
        ("fir (beta)", 10),
    ]
    assert rows(lake.usage(**march, statistics="users,clusters"), "core_hours users clusters") == [(706, 8, 3)]
    assert rows(lake.usage(where="user=bob (beta)"), "core_hours") == [(2,)]
    with pytest.warns(UnknownNameWarning, match=r"nearest: .*bob \(") as caught:
        lake.usage(where="user=bob")
    assert caught[0].filename == __file__
    amounts = dict(rows(lake.charges(cluster="fir (beta)"), "department amount"))
    assert amounts == {"Physics (beta)": 2, "Law": 3, None: 5}
    # beta's hierarchy is shallower.
    assert ("Law", 3) in rows(lake.usage(by="level_3"), "level_3 core_hours")


def test_site_groups_and_chooses(lake):
    bobs = lake.usage(by="user,site", month="2024-03").filter(user="bob")
    assert (bobs.columns[:2], rows(bobs, "site core_hours")) == (["user", "site"], [("alpha", 28), ("beta", 2)])
    assert rows(lake.usage(by="site,user", top=1, where="user=bob (beta)"), "site user") == [("beta", "bob")]
    assert rows(lake.usage(where=["site!=alpha", "user=bob"], cluster="fir"), "core_hours") == [(2,)]
    assert rows(lake.allocations(), "site pi") == [("alpha", "bob"), ("alpha", "eve")]
    assert rows(lake.charges(by=None, where="site=beta", recover=20), "amount trial_amount") == [(10, 20)]
    with pytest.raises(JobmartError, match="each site has rates of its own"):
        lake.charges(recover=20)
    with pytest.raises(JobmartError, match="site cannot be 'gamma'"):
        lake.usage(where="site=gamma")
    with pytest.raises(MissingSiteFileError, match="at site beta, this needs a capacity file"):
        lake.utilization(by="site")


@pytest.mark.filterwarnings("ignore::jobmart.IncompleteChargesWarning")
@pytest.mark.parametrize("helper", HELPERS)
def test_a_site_in_the_lake_answers_as_its_warehouse_does(sites, lake, helper):
    asked = {"by": "cluster" if helper in ("utilization", "coverage") else "user", "period": "month"}
    expected = getattr(connect(sites / "alpha/warehouse.duckdb"), helper)(**asked)
    assert_frame_equal(getattr(lake, helper)(**asked, where="site=alpha"), expected)
    # Among the others, too.
    whole = getattr(lake, helper)(**asked, where="cluster!=fir (beta)")
    plain = whole.with_columns(pl.col(asked["by"]).str.strip_suffix(" (alpha)"))
    assert_frame_equal(plain, expected, check_row_order=False)


def test_planning_in_the_lake_is_that_of_the_site(sites, lake):
    own = connect(sites / "alpha/warehouse.duckdb")
    assert_frame_equal(lake.idle(cluster="fir (alpha)").drop("cluster"), own.idle(cluster="fir").drop("cluster"))
    assert_frame_equal(lake.replay("fir (alpha)", 64), own.replay("fir", 64))
    assert_frame_equal(lake.expected_wait(where="site=alpha"), own.expected_wait())


def test_a_job_and_its_log_are_those_of_its_site(lake):
    with pytest.raises(JobmartError, match="2 jobs have had the id 9"):
        lake.job(9)
    ((path, amount),) = rows(lake.job(9, "fir (beta)"), "path amount")
    assert (path.endswith("beta/fir"), amount) == (True, Decimal(2))
    assert rows(lake.charged_runs(cluster="fir (beta)"), "job_id path") == [(x, path) for x in ("9", "11", "12")]


def test_no_join_repeats_or_loses_a_row(sites, lake):
    """In the files a key is enough, as is any other column with the site. In the helpers' views, the column is."""
    with duckdb.connect() as connection:
        for each in (x for x in relationships() if x.mart in ("fct_job_run", "fct_charge_daily")):
            key = each.to_column if each.column.endswith("_key") else f"(site, {each.to_column})"
            counts = f"select count(*) - count(distinct {key}) from read_parquet(?, union_by_name = true)"
            files = f"{glob.escape(str(sites))}/lake/{each.to_mart}/**/*.parquet"
            assert connection.execute(counts, [files]).fetchall() == [(0,)], each
            matches = f"""select count(one.{each.to_column}) - count(many.{each.column})
                from {each.mart} as many left join {each.to_mart} as one on many.{each.column} = one.{each.to_column}"""
            assert lake.sql(matches).item() == 0, each


def test_the_commands_and_the_report_read_a_lake(sites, tmp_path):
    db = ("--db", sites / "lake")
    table = run(tmp_path, "usage", "--by", "site,cluster", "--period", "month", "--month", "2024-03", *db).stdout
    assert [line.split()[:3] for line in table.splitlines() if "fir" in line] == [
        ["alpha", "fir", "2024-03"],
        ["beta", "fir", "2024-03*"],
    ]
    run(tmp_path, "report", "--month", "2024-03", *db)
    page = (tmp_path / "report.html").read_text()
    assert all(part in page for part in (">706<", "fir (beta)", "bob (alpha)"))
    run(tmp_path, "report", "--year", "2024", "--site", "beta", *db)
    assert "All clusters at site beta" in (tmp_path / "report.html").read_text()
    assert "is a directory" in run(tmp_path, "load", *db, status=2).stderr


def test_a_site_writes_only_its_own_files_and_only_under_its_own_name(own):
    def others():
        return {x: x.stat().st_mtime_ns for x in (own / "lake").rglob("*.*") if "beta" not in str(x.relative_to(own))}

    before = others()
    run(own / "beta", "export", "../lake", "--site", "beta")
    assert others() == before
    for options, refusal in {
        "--site alpha": "already in",
        "--site gamma": "as site beta, and would count twice",
        "": "Give --site",
    }.items():
        assert refusal in run(own / "beta", "export", "../lake", *options.split(), status=1).stderr
    assert "a site cannot be called" in run(own / "beta", "export", "../lake", "--site", "../up", status=2).stderr
    shutil.rmtree(own / "lake/_jobmart/beta")
    assert "copy of another warehouse" in run(own / "beta", "export", "../lake", "--site", "alpha", status=1).stderr
    assert others() == before


def test_other_zones_and_currencies_are_not_added_up(own):
    with (own / "beta/jobmart.toml").open("r+") as file:
        settings = file.read()
        file.seek(0)
        file.write(f'timezone = "America/New_York"\ncurrency = "USD"\n{settings}')
    said = run(own / "beta", "export", "../lake", "--site", "beta").stderr
    assert "reporting zones (alpha: UTC, beta: America/New_York)" in said
    assert "currencies (alpha: unnamed, beta: USD)" in said
    lake = connect(own / "lake")
    with pytest.raises(JobmartError, match="different reporting zones"):
        lake.usage(period="month")
    with pytest.raises(JobmartError, match="different currencies"):
        lake.charges(by="cluster")
    with pytest.warns(MixedSitesWarning):
        assert lake.usage()["core_hours"].to_list() == [758]
    # In New York, beta's hours before 05:00 UTC are still in February.
    months = lake.charges(by="site", period="month").filter(site="beta")
    assert rows(months, "amount currency") == [(9, "USD"), (1, "USD")]
    assert "different reporting zones" in run(own, "report", "--db", "lake", "--month", "2024-03", status=2).stderr


def test_half_an_export_is_not_read(own):
    lake = connect(own / "lake")
    runs = lake.table("fct_job_run")
    (own / "lake/fct_job_run/site=alpha/month=2023-03/data_0.parquet").unlink()
    with pytest.raises(JobmartError, match="cannot be read"):
        lake.sql("select count(*) from fct_job_run")
    (own / "lake/_jobmart/beta/files.txt").touch()
    with pytest.raises((JobmartError, pl.exceptions.ComputeError), match=r"export of site alpha in .* is not whole"):
        runs.collect()
    assert connect(own / "lake", site="beta").usage()["core_hours"].to_list() == [10]
    with pytest.raises(JobmartError, match="holds no export"):
        connect(own)


def test_the_definitions_name_each_column_of_the_files(sites):
    """`make check-spark` runs them."""
    home = sites / "lake/_jobmart/alpha"
    (source,) = yaml.safe_load((home / "sources.yml").read_text())["sources"]
    assert {each["name"] for each in source["tables"]} == {x.name for x in (sites / "lake").glob("[!_]*")}
    (runs,) = (each for each in source["tables"] if each["name"] == "fct_job_run")
    stored = pl.read_parquet_schema(next((sites / "lake/fct_job_run").rglob("*.parquet")).open("rb"))
    assert [each["name"] for each in runs["columns"]] == [*stored, "site", "month"]
    assert "`ended_at` timestamp comment" in (home / "spark.sql").read_text()
    assert '"amount" decimal(24,6)' in (home / "trino.sql").read_text()
