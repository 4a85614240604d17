"""Two sites' exports on a Spark cluster, with dbt-spark: `make check-spark`."""

import re
import shutil

import polars as pl
import pytest
import yaml
from cluster import WORKERS, spark_cluster

from in_process import run
from jobmart import connect
from lake_metrics import assert_equal_to_helper, metric_groups, metrics_query

GROUPS = metric_groups()
pytestmark = pytest.mark.filterwarnings(
    "ignore::jobmart.IncompleteChargesWarning", "ignore::jobmart.IncompleteEnergyWarning"
)


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """Both sites have the same names for their users and clusters."""
    folder = tmp_path_factory.mktemp("sites")
    for seed, (site, days) in enumerate({"alpha": 100, "beta": 45}.items(), 1):
        run(folder, "demo", "--folder", site, "--seed", seed, "--days", days)
        run(folder / site, "export", "../lake", "--site", site)
        if site == "alpha":  # The definitions must also hold for a site that comes later.
            shutil.copytree(folder / "lake/_jobmart/alpha", folder / "definitions")
    return folder / "lake"


@pytest.fixture(scope="module")
def built(lake, tmp_path_factory):
    """The folder of the tables that dbt has built."""
    folder, definitions = tmp_path_factory.mktemp("spark"), lake.parent / "definitions"
    (folder / "models").mkdir()
    shutil.copy(definitions / "sources.yml", folder / "models")
    for (helper, model), metrics in GROUPS.items():
        query = metrics_query(helper, model, metrics).replace("quantile_cont", "percentile")
        (folder / f"models/{helper}_{model}.sql").write_text(query)
    marts = sorted(each.name for each in lake.glob("[!_]*"))
    counts = [
        f"select '{x}' as mart, count(*) as held, max(hash(*)) as digest from {{{{ source('jobmart', '{x}') }}}}"
        for x in marts
    ]
    (folder / "models/counts.sql").write_text("\nunion all ".join(counts))
    project = {
        "name": "federation",
        "profile": "spark",
        "models": {"+materialized": "table", "+file_format": "parquet"},
    }
    (folder / "dbt_project.yml").write_text(yaml.dump(project | {"flags": {"send_anonymous_usage_stats": False}}))
    with spark_cluster(folder) as cluster:
        output = {"type": "spark", "method": "session", "host": "unused", "schema": "metrics"}
        output["server_side_parameters"] = {"spark.master": cluster.url}
        (folder / "profiles.yml").write_text(yaml.dump({"spark": {"target": "lake", "outputs": {"lake": output}}}))
        cluster.run("spark-sql", "-f", definitions / "spark.sql")
        cluster.run("dbt", "run", "--profiles-dir", folder)
    return folder


def table(built, name):
    return pl.read_parquet(built / f"spark-warehouse/metrics.db/{name}/*.parquet")


@pytest.mark.parametrize(("helper", "model"), GROUPS)
def test_the_metrics_equal_the_helpers(lake, built, helper, model):
    rows = table(built, f"{helper}_{model}").to_dicts()
    assert_equal_to_helper(connect(lake), helper, model, GROUPS[helper, model], rows)


def test_spark_reads_every_row_of_every_mart(lake, built):
    def stored(mart):
        rows = pl.concat([pl.scan_parquet(file).select(pl.first()) for file in (lake / mart).rglob("*.parquet")])
        return len((rows.unique() if mart == "dim_date" else rows).collect())

    counts = dict(table(built, "counts").select("mart", "held").rows())
    assert counts == {each.name: stored(each.name) for each in lake.glob("[!_]*")}


def test_both_workers_did_some_of_the_work(built):
    busy = {log.parts[-4] for log in built.glob("worker*/*/*/stderr") if re.search("Finished task", log.read_text())}
    assert len(busy) == WORKERS
