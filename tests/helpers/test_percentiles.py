import polars as pl
import pytest

from jobmart.helpers import percentiles
from jobmart.store.catalogue import Measure

SCHEMA = pl.Schema({"queue": pl.String, "wait": pl.Float64, "never_logged": pl.Float64})


@pytest.mark.parametrize("at_once", [1, 1000])
def test_batches_with_some_no_or_only_unknown_values_make_one_list_for_each_group(monkeypatch, at_once):
    monkeypatch.setattr(percentiles, "BATCH_ROWS", 2)
    monkeypatch.setattr(percentiles, "_VALUES_AT_ONCE", at_once)
    waits = [("a", 9), ("a", 1), (None, 7), ("b", None), ("a", None), ("b", None), ("a", None), ("a", 2)]
    runs = pl.LazyFrame([(*each, None) for each in waits], SCHEMA, orient="row")
    values = {Measure(f"p75_{x}", "waits", "percentile", x, 0.75): pl.col(x) for x in ("wait", "never_logged")}
    figures = percentiles.percentiles(runs, ["queue"], values).filter(pl.col("queue").ne_missing("b"))
    assert figures.sort("queue").rows() == [(None, 7, None), ("a", 5.5, None)]
    assert percentiles.percentiles(runs, [], values).rows() == [(7.5, None)]
