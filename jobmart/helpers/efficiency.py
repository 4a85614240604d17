"""What runs used of what they held, by the day on which they ended."""

from __future__ import annotations

from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import RUN_GROUPINGS, Selection, hours, ratio

if TYPE_CHECKING:
    import polars as pl

_GIB = 2**30


def efficiency(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    """Each ratio is of sums over the runs that have both of its sides."""
    selection.check(RUN_GROUPINGS)
    has_cpu, has_memory, has_limit = (f"chosen.{name}_efficiency is not null" for name in ("cpu", "memory", "wall"))

    def measured_share(condition: str) -> str:
        return ratio(f"coalesce({hours('core_seconds', condition)}, 0)", hours("core_seconds"))

    def count_of_measured(flag: str) -> str:
        return f"if(count({flag}) > 0, {selection.count(flag)}, null)"

    requested_per_core = ratio(hours("memory_gib_seconds", has_memory), hours("core_seconds", has_memory))
    measures = {
        "runs": selection.count(),
        "core_hours": hours("core_seconds"),
        "cpu_efficiency": ratio(hours("cpu_seconds", has_cpu), hours("core_seconds", has_cpu)),
        "cpu_measured_share": measured_share(has_cpu),
        "wasted_core_hours": hours("wasted_core_seconds"),
        "doubtful_wasted_core_hours": hours("wasted_core_seconds * may_lack_remote_cpu::integer"),
        "runs_over_cpu": count_of_measured("chosen.cpu_efficiency > 1.01"),
        "memory_efficiency": ratio(
            hours("memory_efficiency * memory_gib_seconds"), hours("memory_gib_seconds", has_memory)
        ),
        "memory_measured_share": measured_share(has_memory),
        "wasted_gib_hours": hours("wasted_gib_seconds"),
        "runs_over_memory": count_of_measured("chosen.memory_efficiency > 1"),
        "memory_kind": "if(min(memory_kind) <> max(memory_kind), 'mixed', min(memory_kind))",
        "requested_gib_per_core": requested_per_core,
        # Runs ask for different amounts, so only each one's share of its own request can be held against their mean.
        "p95_gib_per_core": f"""coalesce(
            quantile_cont(chosen.memory_efficiency, 0.95) * {requested_per_core},
            quantile_cont(max_memory_bytes / nullif(cores, 0) / {_GIB}, 0.95) filter (not {has_memory})
        )""",
        "wall_efficiency": ratio(hours("wall_seconds", has_limit), hours("requested_wall_seconds", has_limit)),
        "median_wall_efficiency": "median(chosen.wall_efficiency)",
        "wall_measured_share": measured_share(has_limit),
        "timeouts": selection.count("outcome = 'timeout'"),
        "timeout_core_hours": hours("core_seconds * (outcome = 'timeout')::integer"),
        "short_runs": selection.count("is_short"),
        "idle_runs": f"if(bool_or({has_cpu} and {has_memory}), {selection.count('is_idle')}, null)",
    }
    source = "(select * from marts.fct_run_measure where started_at is not null)"
    rows = selection.whole_runs(selection.usage_rows(connection, source, "facts.end_date"))
    return selection.answer(connection, selection.summary(rows, measures, "wasted_core_hours"))
