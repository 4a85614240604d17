"""Failure rates and lost hours, by the day on which the runs ended."""

from __future__ import annotations

from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import RUN_GROUPINGS, Selection, hours, ratio

if TYPE_CHECKING:
    import polars as pl

_TRIED = "(select * from marts.fct_run_measure where is_tried)"
# A failed start may have no time but its submission.
_DAY = "coalesce(facts.end_date, facts.start_date, facts.submit_date)"


def failures(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    selection.check(RUN_GROUPINGS)
    count = selection.count
    measures = {
        "runs": count(),
        "failed_runs": count("is_failed"),
        "failure_rate": ratio(count("is_failed"), count()),
        "node_failures": count("outcome = 'node_failure'"),
        "out_of_memory": count("outcome = 'out_of_memory'"),
        "timeouts": count("outcome = 'timeout'"),
        "failed_users": "count(distinct user_name) filter (is_failed)",
        "lost_core_hours": _hours_of("core_seconds", "is_failed"),
        "lost_gpu_hours": _hours_of("gpu_seconds", "is_failed"),
        "interrupted_runs": count("is_interrupted"),
        "interrupted_core_hours": _hours_of("core_seconds", "is_interrupted"),
    }
    rows = selection.usage_rows(connection, _TRIED, _DAY)
    if "host" not in selection.by:
        return selection.answer(connection, selection.summary(rows, measures, "lost_core_hours"))
    same_keys = " and ".join(f"totals.{key} is not distinct from scores.{key}" for key in selection.keys)
    query = f"""
        with tried as ({rows})
        select totals.*, scores.suspicion
        from ({selection.summary("from tried", measures)}) as totals
        left join ({_suspicion(selection)}) as scores on {same_keys}
        order by suspicion desc nulls last, node_failures desc, failed_users desc,
            {", ".join(f"totals.{key}" for key in selection.keys)}"""
    return selection.answer(connection, query)


def _hours_of(seconds: str, condition: str) -> str:
    """0 if no run meets the condition, but NULL if those that do have unknown usage."""
    return f"if(bool_or({condition} and started_at is not null), {hours(seconds, condition)}, 0)"


def _suspicion(selection: Selection) -> str:
    """The mean, over a host's users, of how much more often they fail there than elsewhere.

    The user who stands out most is left out, so that one broken array counts for nothing. Failures that the
    scheduler blames on the node always count. One run is added below each rate, so that a few runs say little.
    """
    keys = ", ".join(selection.keys)
    other_keys = ", ".join(key for key in selection.keys if key != "key_host")
    return f"""
        with by_user as (
            select {keys}, user_name, fsum(weight) as runs,
                fsum(weight * (outcome in ('failed', 'out_of_memory'))::integer) as failed,
                fsum(weight * (outcome = 'node_failure')::integer) as lost
            from tried where key_host is not null group by all
        ), compared as (
            select *, coalesce(
                (fsum(failed) over same_user - failed) / nullif(round(fsum(runs) over same_user - runs, 6), 0), 0
            ) as rate_elsewhere, (failed - rate_elsewhere * runs) / (runs + 1) as excess
            from by_user window same_user as (partition by {other_keys}, user_name)
        )
        select {keys},
            round((greatest(fsum(excess) - greatest(max(excess), 0), 0) + fsum(lost / (runs + 1))) / count(*), 6)
                as suspicion
        from compared group by all"""
