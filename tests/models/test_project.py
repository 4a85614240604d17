"""The dbt project as dbt users meet it, and the rules that keep the project in shape."""

import json
import shutil

import duckdb
import pytest

from harness import ROOT, dbt, query
from jobmart.cli import main
from jobmart.helpers.usage import STATISTICS
from jobmart.settings import ClusterSettings, Settings
from jobmart.store.contents import unmatched_site_names
from jobmart_loaders import FORMATS, LoadOptions, Source, land
from jobmart_loaders.declared_settings import settings_of


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    """Plain dbt before any load. The build also runs every dbt unit test. test_core_marts.py runs the data tests."""
    db = tmp_path_factory.mktemp("empty") / "warehouse.duckdb"
    dbt(db, "build", "--exclude-resource-type", "test")
    return db


@pytest.fixture(scope="module")
def manifest(empty):
    return json.loads((empty.parent / "target/manifest.json").read_text())


def nodes(manifest, resource_type):
    return [node for node in manifest["nodes"].values() if node["resource_type"] == resource_type]


def test_before_any_load_the_marts_are_empty(empty, tmp_path):
    assert query(empty, "select count(*) from fct_job_run") == [(0,)]
    with duckdb.connect(shutil.copy(empty, tmp_path)) as connection:
        (tmp_path / "tree").write_text("unit,parent\na,b\n")
        land(connection, [(Source.file(tmp_path / "tree"), LoadOptions())])
        assert unmatched_site_names(connection) == []
    assert query(empty, "select user_key, user_name from dim_user") == [(-1, "unknown")]


def test_layers_keep_to_their_jobs(manifest):
    for model in nodes(manifest, "model"):
        layer, parents = model["fqn"][1], model["depends_on"]["nodes"]
        assert model["name"].startswith({"staging": "stg_", "intermediate": "int_", "marts": ("fct_", "dim_")}[layer])
        assert layer == "staging" or not any(parent.startswith("source.") for parent in parents), model["name"]
        is_after_core = layer == "marts" or (layer == "intermediate" and model["fqn"][2] not in FORMATS)
        assert is_after_core or not any(".fct_" in parent or ".dim_" in parent for parent in parents), model["name"]
        has_fixed_columns = model["name"] != "dim_department"  # It has one for each level.
        assert layer != "marts" or model["contract"]["enforced"] == has_fixed_columns, model["name"]


def test_every_model_is_described_and_has_a_key_test(manifest):
    tests = [test for test in nodes(manifest, "test") if "test_metadata" in test]
    keyed = {test["attached_node"] for test in tests if test["test_metadata"]["name"].startswith("unique")}
    for model in nodes(manifest, "model"):
        assert model["description"], model["name"]
        assert model["unique_id"] in keyed, model["name"]


def unordered_windows(sql):
    """The window functions whose result depends on an order that they do not state, by DuckDB's own parser."""
    ((tree,),) = duckdb.execute("select json_serialize_sql(?::varchar)", [sql]).fetchall()
    parts = []
    json.loads(tree, object_hook=parts.append)
    assert not parts[-1]["error"], parts[-1]
    by_place = ("row_number", "lag", "lead", "first", "first_value", "last", "last_value", "nth_value", "list")
    return [
        part["function_name"]
        for part in parts
        if part.get("class") == "WINDOW"
        and not part["orders"] + part["arg_orders"]
        and (part["function_name"] in by_place or "ROWS" in part["start"] + part["end"])
    ]


def test_no_model_relies_on_the_order_of_an_unordered_window(manifest):
    example = "select sum(a) over (rows unbounded preceding), lead(a) over (), max(a) over (partition by b) from t"
    assert unordered_windows(example) == ["sum", "lead"]
    for model in nodes(manifest, "model"):
        if model["config"]["materialized"] != "ephemeral":  # Those are part of the others' SQL.
            assert unordered_windows(model["compiled_code"]) == [], model["name"]


def test_the_docs_name_every_command_setting_and_mart(manifest):
    docs = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    commands = main.all_commands()
    flags = {flag for command in commands.values() for each in command.params for flag in each.opts if flag[0] == "-"}
    marts = [model["name"] for model in nodes(manifest, "model") if model["fqn"][1] == "marts"]
    names = [*(f"jobmart {name}" for name in commands), *flags, *marts]
    names += [*settings_of(Settings), *settings_of(ClusterSettings)]
    names += [f"`{name}`" for name in STATISTICS]
    assert [name for name in names if name not in docs] == []


def test_sources_declare_freshness_and_the_report_and_notebooks_are_exposures(manifest):
    fresh = [
        each["name"]
        for each in manifest["sources"].values()
        if (each["freshness"] or {}).get("warn_after", {}).get("count")
    ]
    assert sorted(fresh) == sorted(["load", *(f"{name}_record" for name in FORMATS)])
    described = {each["description"] for each in manifest["exposures"].values()}
    assert {f"notebooks/{path.name}" for path in ROOT.glob("notebooks/*.ipynb")} < described
