"""A job counts once, under whatever name, zone or window it was exported."""

import duckdb
import pytest

from harness import query
from in_process import run
from jobmart_loaders import LoadError
from log_lines import ended, lsf, sacct, sge, text
from slurm_samples import in_zone


def clusters(raw, table="slurm"):
    return raw.query(f"select cluster, count(distinct job_number) from raw.{table}_record group by 1 order by 1")


def test_a_clusters_name_is_trimmed_and_matches_in_any_case(raw):
    for number, name in enumerate([" north ", "North", "NORTH "]):
        assert raw.load(text(sge(9), sge(number)), cluster=name)[0] == (1 if number else 2)
    raw.load(text(*sacct({"Cluster": "Oak"}, {"JobID": 2, "Cluster": "oak "}, {"JobID": 3, "Cluster": "NORTH"})))
    assert clusters(raw, "sge") + clusters(raw) == [("north", 4), ("Oak", 2), ("north", 1)]


def test_twins_that_are_stored_stay_apart(raw):
    raw.load(text(sge(1)), cluster="north")
    raw.connection.execute("insert into raw.cluster values ('sge', 'North')")
    raw.load(text(sge(2)), cluster="North")
    assert clusters(raw, "sge") == [("North", 1), ("north", 1)]


@pytest.mark.parametrize(
    ("whole", "excerpt"),
    [
        ([sge(1), sge(2), sge(3)], [sge(2)]),
        ([ended(job="1"), ended(job="2")], [ended(job="2"), ended(job="3")]),
        ([lsf(1), lsf(2)], [lsf(2)]),
        (sacct({}, {"JobID": 2}), in_zone(-5, {"JobID": 2, "Account": "more columns"})),
    ],
)
def test_an_excerpt_under_a_second_name_is_refused(raw, whole, excerpt):
    raw.load(text(*whole), cluster="north")
    with pytest.raises(LoadError, match=r"job 2 as cluster 'north'.*count twice.*--cluster north"):
        raw.load(text(*excerpt), cluster="south")
    assert raw.query("select cluster from raw.cluster") == ["north"]


def test_clusters_may_share_job_numbers_and_even_jobs_where_their_records_name_them(raw):
    raw.load(text(sge(1), sge(2)), cluster="north")
    assert raw.load(text(sge(2, submit=1)), cluster="south")[0] == 1
    raw.load(text(*sacct({"Cluster": "ash"})))
    assert raw.load(text(*sacct({"Cluster": "birch"})))[0] == 1


NAMED, NAMELESS = text(*sacct({"Cluster": "oak"}, {"JobID": 2, "Cluster": "oak"})), text(*sacct({}, {"JobID": 3}))


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize("last_newline", ["\n", ""])
@pytest.mark.parametrize(("exports", "name"), [((NAMED, NAMELESS), "oak"), ((NAMELESS, NAMED), "slurm")])
def test_exports_with_and_without_the_cluster_column_meet(raw, exports, name, last_newline, at_once):
    paths = [raw.write(content[:-1] + last_newline, str(number)) for number, content in enumerate(exports)]
    results = raw.land(*paths) if at_once else raw.land(paths[0]) + raw.land(paths[1])
    assert [each.load.cluster for each in results] == [name, name]
    assert [each.is_unchanged for each in raw.land(*paths)] == [True, True]
    raw.load(text(*sacct({"JobID": 4, "Cluster": "oak"})))
    assert clusters(raw) == [(name, 4)]


def test_one_file_with_and_without_the_cluster_column(raw):
    raw.load(NAMELESS + NAMED)
    assert clusters(raw) == [("oak", 3)]


def test_a_forgotten_cluster_option_is_refused(raw):
    raw.load(text(*sacct({}, {"JobID": 2})), cluster="north")
    with pytest.raises(LoadError, match="--cluster north"):
        raw.load(NAMELESS)


def test_a_load_knows_the_zone_that_it_assumed(raw):
    history = ["Id,Owner,State,StartTime", "1,ann,Running,2024-03-01 12:00:00"]
    logs = [in_zone(0, {}), [ended()], history, sacct({"JobID": 2}), [sge()]]
    results = [raw.land(raw.write(text(*lines)), input_timezone="Asia/Tokyo")[0] for lines in logs]
    assert [each.assumed_zone for each in results] == ["Asia/Tokyo"] * 3 + [None] * 2


def test_load_says_which_zone_it_assumed_and_status_names_twins(tmp_path):
    (tmp_path / "jobs").write_text(text(*in_zone(0, {})))
    (tmp_path / "jobmart.toml").write_text('timezone = "Europe/Paris"\n[clusters.north]\ninput_timezone = "Asia/Tokyo"')
    assert "read in Europe/Paris, the reporting zone" in run(tmp_path, "load", "jobs", "--no-build").stdout
    run(tmp_path, "unload", "--cluster", "SLURM", "--yes", "--no-build")
    said = run(tmp_path, "load", "jobs", "--cluster", " North", "--no-build").stdout
    assert "cluster north (" in said
    assert "Local times are read in Asia/Tokyo." in said
    assert "cluster cannot be 'south'" in run(tmp_path, "rejects", "--cluster", "south", status=2).stderr
    assert "differ" not in run(tmp_path, "status").stderr
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        connection.execute("insert into raw.cluster values ('slurm', 'North ')")
    assert "'North ' and 'north' differ only in case or spaces" in run(tmp_path, "status").stderr


def test_two_tables_of_settings_for_one_cluster_are_refused(tmp_path):
    (tmp_path / "jobmart.toml").write_text("[clusters.north]\n[clusters.North]")
    assert "makes them one" in run(tmp_path, "load", status=2).stderr


TWO_CLUSTERS = sacct({"Cluster": "a"}, {"Cluster": "b", "NCPUS": 4, "AllocTRES": "gres/dcu=3"})


def test_load_says_which_clusters_a_file_names(tmp_path):
    (tmp_path / "both").write_text(text(*TWO_CLUSTERS))
    assert "cluster a, b (named in the records)" in run(tmp_path, "load", "both", "--no-build").stdout


@pytest.mark.log(*TWO_CLUSTERS, names_clusters=True, settings='[clusters.B]\ngpu_resource = "dcu"')
def test_the_clusters_that_one_file_names_each_get_their_settings(cluster):
    runs = "select cluster, core_seconds, gpus from fct_job_run join dim_cluster using (cluster)"
    assert query(cluster.db, f"{runs} where cluster in ('a', 'b') order by 1") == [("a", 200, None), ("b", 400, 3)]
