"""Days on which a cluster's logs are missing or thin."""

from __future__ import annotations

from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import Selection

if TYPE_CHECKING:
    import polars as pl

GROUPINGS = {"cluster": "facts.cluster", "status": "facts.status"}
_WORST_FIRST = ["missing", "thin", "outage", "quiet", "ok"]


def coverage(connection: DuckDBPyConnection, selection: Selection, all_days: bool) -> pl.DataFrame:
    selection.check(GROUPINGS)
    measures = {
        **({} if "status" in selection.by else {"status": f"arg_min(status, list_position({_WORST_FIRST}, status))"}),
        "runs_ended": "cast(sum(runs_ended) as bigint)",
        "usual_runs": "fsum(usual_runs)",
        "days": "count(*)",
        **{f"{status}_days": f"count(*) filter (chosen.status = '{status}')" for status in _WORST_FIRST[:3]},
        "days_that_may_be_short": "count(*) filter (may_be_short)",
    }
    lists_gaps = selection.period == "day" and not all_days and "status" not in selection.names
    having = "bool_or(chosen.status in ('missing', 'thin', 'outage'))" if lists_gaps else "true"
    rows = selection.rows("marts.fct_coverage_daily", GROUPINGS)
    return selection.answer(connection, selection.summary(rows, measures, having=having))
