"""The catalogue means the same to polars as to DuckDB, which runs it for MetricFlow and BI tools."""

import random
from datetime import date
from decimal import Decimal

import duckdb
import polars as pl
import pytest

from frames import frame
from harness import ROOT
from jobmart.helpers.totals import summary
from jobmart.store.catalogue import catalogue
from jobmart.store.columns import declared_marts
from metrics_page import page

IN_SQL = {
    "sum": "sum({})", "max": "max({})", "min": "min({})", "average": "avg({})", "median": "median({})",
    "count": "count({})", "count_distinct": "count(distinct {})", "sum_boolean": "count(*) filter ({})",
    "percentile": "quantile_cont({}, 0.95)",
}  # fmt: skip
WORDS = {
    "outcome": ["timeout", "cancelled", "node_failure", "out_of_memory"],
    "status": ["missing", "thin", "outage"],
    "resource": ["core_hour", "gpu_hour", "memory_gib_hour", "node_hour", "service_unit"],
    "memory_kind": ["virtual", "resident"],
}


def random_rows(mart):
    def value(name, kind):
        values = {
            "varchar": WORDS.get(name, ["a", "b"]), "boolean": [True, False], "double": [0.0, 0.25, 1.5, 700.0],
            "date": [date(2024, 3, 1), date(2024, 3, 2)], "decimal": [Decimal("-1.25"), Decimal(3)], "timestamptz": [],
        }.get(kind.partition("(")[0], [0, 1, 7])  # fmt: skip
        return chance.choice([*values, None])

    chance, declared = random.Random(1), declared_marts()[mart].columns
    rows = [{name: value(name, each.type) for name, each in declared.items()} for _ in range(300)]
    for number, row in enumerate(rows):
        if "job_key" in row and row.get("jobs_submitted") == row.get("jobs_ended") == 1:  # It is its job's only run.
            row["job_key"] = 100 + number
    # Groups of one, two and many rows.
    return frame(mart, *(row | {"key": min(number, 60 + number // 2, 130)} for number, row in enumerate(rows)))


@pytest.mark.parametrize(
    "model", sorted({x.measures[0].model for f in catalogue().metrics.values() for x in f.values()})
)
def test_polars_and_duckdb_agree_on_every_metric(model):
    metrics = [x for file in catalogue().metrics.values() for x in file.values() if x.measures[0].model == model]
    rows = random_rows(catalogue().models[model].mart)
    found = summary(rows, ["key"], metrics).sort("key")
    with duckdb.connect() as connection:
        connection.register("mart", rows.collect())
        for metric in metrics:
            totals = ", ".join(f"{IN_SQL[each.aggregate].format(each.expr)} as {each.name}" for each in metric.measures)
            grouped = f"select key, {totals} from mart where {metric.condition or 'true'} group by key"
            expected = connection.sql(f"select {metric.formula} from ({grouped}) order by key").pl().to_series()
            assert expected.drop_nulls().n_unique() > 1, metric.name
            if expected.dtype != pl.String:
                expected = pytest.approx(expected.cast(pl.Float64).to_list())
                assert found[metric.column].cast(pl.Float64).to_list() == expected, metric.name
            else:
                assert found[metric.column].to_list() == expected.to_list()


def test_each_grouping_is_a_column_of_its_mart():
    for model in catalogue().models.values():
        assert {each.column for each in model.groupings.values()} <= declared_marts()[model.mart].columns.keys()


def test_the_reference_page_is_current():
    assert (ROOT / "docs/metrics.md").read_text() == page(), "python tests/support/metrics_page.py > docs/metrics.md"
