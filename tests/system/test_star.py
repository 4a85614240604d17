"""What a BI user would try on the published copy gives the true total."""

import shutil

import pytest

import joins_page
from harness import ROOT, opened, query
from in_process import run
from jobmart import connect
from jobmart.store.columns import declared_marts, relationships
from jobmart.store.support import SUPPORT_MARTS
from jobmart_loaders import FORMATS

AMOUNTS = ("core_seconds", "amount", "estimated_kwh", "jobs_ended")
UNITS = ("core_hour", "gpu_hour", "memory_gib_hour", "node_hour", "service_unit")
STAR = {name: mart for name, mart in declared_marts().items() if name not in (*SUPPORT_MARTS, "dim_contact")}


def test_every_relationship_is_many_to_one_and_keeps_the_totals(demo_db):
    checked = 0
    with opened(demo_db) as connection:
        for mart, declared in declared_marts().items():
            joins = [each for each in relationships() if each.mart == mart]
            amounts = [name for name in AMOUNTS if name in declared.columns]
            columns = ", ".join(dict.fromkeys([*(each.column for each in joins), *amounts]))
            if joins:  # A view is worked out once.
                connection.execute(f"create or replace temp table many as select {columns} from {mart}")
            totals = f"select {', '.join(['count(*)', *(f'sum(many.{x}::decimal(38, 6))' for x in amounts)])} from many"
            for each in joins:
                on = f"{each.to_mart} as one on many.{each.column} = one.{each.to_column}"
                joined = connection.sql(f"{totals} {'left' if each.is_optional else 'inner'} join {on}").fetchall()
                assert joined == connection.sql(totals).fetchall(), each
                checked += joined[0][0] > 0
    assert checked > 120


def test_each_column_that_is_named_like_a_key_has_that_relationship():
    targets = {each.column: (each.to_mart, each.to_column) for each in relationships()}
    assert targets["size_bucket_key"] == ("dim_bucket", "bucket_key")
    lacking = [
        f"{mart}.{name}"
        for mart, declared in STAR.items()
        for name, column in declared.columns.items()
        if name in targets and targets[name][0] != mart and column.joins != targets[name]
    ]
    # A site file has no cluster, and a load that was taken back may name one that is gone.
    assert lacking == ["fct_load.cluster"]


@pytest.mark.parametrize(
    ("name", "key"), [("queue_name", "queue_key"), ("host_name", "host_key"), ("department", "department_key")]
)
def test_a_name_that_several_members_can_have_comes_with_its_key(name, key):
    named = {mart for mart, declared in STAR.items() if name in declared.columns}
    named.discard("fct_sge_event")  # Its department is Grid Engine's own, and no payer.
    assert len(named) > 2
    assert {mart for mart in named if key not in STAR[mart].columns} == set()


def test_no_natural_join_of_a_fact_to_a_dimension_of_the_copy_repeats_a_row(demo_copy):
    tables = query(demo_copy, "select table_name from information_schema.tables where table_schema = 'marts'")
    dimensions = {name for (name,) in tables if name.startswith("dim_")}
    assert dimensions == {each.to_mart for each in relationships() if each.to_mart.startswith("dim_")}
    with opened(demo_copy) as connection:
        for each in relationships():
            if (
                each.mart in ("fct_usage_daily", "fct_org_usage_daily", "fct_charge_daily")
                and each.column == each.to_column
            ):
                rows = f"select count(*) from {each.mart}"
                assert (
                    connection.sql(f"{rows} natural left join {each.to_mart}").fetchall()
                    == connection.sql(rows).fetchall()
                )


def test_a_bucket_key_leads_to_the_runs_own_label(demo_db):
    for kind in ("size", "gpu", "wall_time", "wait"):
        assert query(
            demo_db,
            f"""select distinct bucket_set, label = coalesce({kind}_bucket, 'unknown')
            from fct_job_run inner join dim_bucket on {kind}_bucket_key = bucket_key order by bucket_set = 'unknown'""",
        ) == [(kind, True), ("unknown", True)]


@pytest.mark.parametrize("mart", ["fct_charge_daily", "fct_run_charge"])
def test_charges_have_a_column_for_each_unit_and_the_copy_none_of_mixed_units(demo_db, demo_copy, mart):
    by_resource = dict(query(demo_db, f"select resource, sum(quantity) from {mart} group by 1"))
    sums = query(demo_copy, f"select {', '.join(f'sum({each}s)' for each in UNITS)} from {mart}")
    assert sums == [tuple(by_resource[each] for each in UNITS)]
    assert query(demo_copy, "from duckdb_columns() where schema_name = 'marts' and column_name = 'quantity'") == []


def test_the_copy_lists_its_relationships(demo_copy):
    listed = query(demo_copy, "from relationships")
    assert ("fct_job_run", "wait_bucket_key", "dim_bucket", "bucket_key", False) in listed
    assert ("fct_charge_daily", "cluster", "dim_cluster", "cluster", True) in listed
    columns = set(query(demo_copy, "select table_name, column_name from duckdb_columns() where schema_name = 'marts'"))
    assert {pair for row in listed for pair in (row[:2], row[2:4])} <= columns


def test_the_wide_views_have_the_helpers_totals(demo_db, demo_copy):
    warehouse = connect(demo_db)
    by_unit = dict(warehouse.usage(by="level_1").select("level_1", "core_hours").drop_nulls("core_hours").rows())
    assert dict(
        query(demo_copy, "select level_1, sum(core_hours) from wide_usage where core_hours > 0 group by 1")
    ) == pytest.approx(by_unit)
    for view in ("wide_runs", "wide_energy"):
        assert query(demo_copy, f"select sum(core_hours) from {view}") == [(pytest.approx(sum(by_unit.values())),)]
    months = warehouse.charges(by=None, period="month")
    assert query(demo_copy, "select month_label, sum(amount) from wide_charges group by 1 order by 1") == [
        (f"{month:%Y-%m}", amount) for month, amount in months.select("period", "amount").rows()
    ]
    sizes = "select distinct size_bucket, size_bucket_order from wide_runs where cores > 0 order by 2 limit 4"
    assert query(demo_copy, sizes) == [("1", 1), ("2", 2), ("3-4", 3), ("5-8", 4)]


def test_days_without_capacity_bend_no_ratio_of_the_wide_view(centre_copy):
    """elm has 20 cores in March alone, and used 300 core-hours. fir has no capacity for its 24 + 2 before March."""
    ratio = "select sum(core_hours_with_capacity) / sum(capacity_core_hours) from wide_utilization"
    assert query(centre_copy, f"{ratio} where cluster = 'elm'") == [(300 / (20 * 24 * 31),)]
    assert query(centre_copy, f"{ratio} where year = 2023") == [(None,)]
    assert query(centre_copy, "select sum(core_hours_without_capacity) from wide_utilization") == [(26,)]


def test_the_helpers_find_on_the_copy_what_it_keeps_out_of_the_star(demo_db, demo_copy):
    warehouse, copy = connect(demo_db), connect(demo_copy)
    assert copy.allocations().equals(warehouse.allocations())
    assert copy.statement_lines("2024-03", "pi").equals(warehouse.statement_lines("2024-03", "pi"))
    assert copy.charges(recover=1000).equals(warehouse.charges(recover=1000))
    assert copy.idle()["share"].round(9).equals(warehouse.idle()["share"].round(9))
    assert copy.replay("birch", "110%").equals(warehouse.replay("birch", "110%"))
    assert copy.expected_wait().equals(warehouse.expected_wait())
    runs = {"month": "2024-03", "where": "user=USER008"}
    assert copy.charged_runs(**runs)["quantity"].sum() == warehouse.charged_runs(**runs)["quantity"].sum() > 0
    assert copy.sql("from dim_rate").equals(warehouse.table("dim_rate").collect())
    assert copy.table("dim_membership").collect().height == len(query(demo_db, "from dim_membership"))


def test_the_tables_of_other_schedulers_are_left_out_only_if_asked(centre_copy, tmp_path):
    for file in (centre_copy.with_name("warehouse.duckdb"), centre_copy):
        shutil.copy(file, tmp_path)
    whole = set(connect(tmp_path / "copy.duckdb").tables())
    run(tmp_path, "publish", "copy.duckdb", "--only-used-schedulers")
    copy = connect(tmp_path / "copy.duckdb")
    assert {name.split("_")[1] for name in whole - set(copy.tables())} == set(FORMATS) - {"slurm", "sge"}
    assert {name for (name,) in query(copy.path, "select from_table from relationships")} <= set(copy.tables())
    assert [step["step"] for step in copy.job("3", "fir")["steps"][0]] == ["batch"]


def test_the_docs_have_the_joins_of_the_yaml():
    assert (ROOT / "docs/joins.md").read_text(encoding="utf-8") == joins_page.page()
