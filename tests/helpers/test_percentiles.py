import polars as pl

from jobmart.helpers.percentiles import Gathered
from jobmart.store.catalogue import Measure

SCHEMA = pl.Schema({"queue": pl.String, "wait": pl.Float64})


def test_batches_with_some_no_or_only_unknown_values_make_one_list_for_each_group():
    gathered = Gathered(["queue"], SCHEMA)
    for batch in ([("a", 9), ("a", 1), (None, 7)], [("a", None), ("b", None)], [("a", None), ("a", 2)]):
        gathered.take(pl.DataFrame(batch, SCHEMA, orient="row"))
    measures = [Measure(name, "waits", name, "wait") for name in ("count", "average", "max")]
    figures = gathered.figures([*measures, Measure("p75", "waits", "percentile", "wait", 0.75)])
    assert figures.sort("queue").rows() == [(None, 1, 7, 7, 7), ("a", 3, 4, 9, 5.5), ("b", 0, None, None, None)]
