"""How long runs waited, by the day on which they started."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.errors import ArgumentError
from jobmart.helpers.selection import RUN_GROUPINGS, Selection, ratio

if TYPE_CHECKING:
    import polars as pl

PERCENTILES = (50, 90, 95, 99)
_FIRST_TASKS = """(
    select * from marts.fct_run_measure where array_index is null
    union all
    select * from marts.fct_run_measure where array_index is not null
    qualify row_number() over (partition by submission_key order by started_at nulls last, array_index) = 1
)"""


def waits(
    connection: DuckDBPyConnection, selection: Selection, percentiles: Sequence[float], first_task_only: bool
) -> pl.DataFrame:
    selection.check(RUN_GROUPINGS)
    if not percentiles or not all(isinstance(each, int | float) and 0 <= each <= 100 for each in percentiles):
        raise ArgumentError("percentiles must be numbers from 0 to 100.")
    fractions = [float(each) / 100 for each in percentiles]
    node_seconds = "coalesce(node_seconds, wall_seconds)"
    measures = {"runs": "count(wait_seconds)"}
    for wait in ("wait_seconds", "eligible_wait_seconds"):
        measures[f"mean_{wait}"] = f"favg({wait})"
        for at, percentile in enumerate(percentiles, 1):
            # DuckDB computes the list once for all its members.
            measures[f"p{percentile:g}_{wait}".replace(".", "_")] = f"quantile_cont({wait}, {fractions})[{at}]"
        measures[f"max_{wait}"] = f"max({wait})"
    measures |= {
        "eligible_share": ratio("count(eligible_wait_seconds)", "count(wait_seconds)"),
        "mean_expansion_factor": "favg(chosen.expansion_factor)",
        "weighted_expansion_factor": ratio(
            f"fsum(expansion_factor * {node_seconds})", f"fsum({node_seconds}) filter (expansion_factor is not null)"
        ),
        "mean_bounded_slowdown": "favg(bounded_slowdown)",
        "median_bounded_slowdown": "median(bounded_slowdown)",
        "cancelled_in_queue": "count(*) filter (started_at is null and outcome = 'cancelled')",
    }
    source = _FIRST_TASKS if first_task_only else "marts.fct_run_measure"
    rows = selection.whole_runs(selection.usage_rows(connection, source, "coalesce(facts.start_date, facts.end_date)"))
    having = "bool_or(started_at is not null or outcome = 'cancelled')"
    return selection.answer(connection, selection.summary(rows, measures, "runs", having))
