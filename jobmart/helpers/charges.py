"""What is billed, and the runs behind it."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import Selection
from jobmart.store.lookups import has_site_file, require_site_file

if TYPE_CHECKING:
    import polars as pl

_OF_A_LINE = {
    "department": "facts.department",
    "user": "facts.user_name",
    "account": "facts.account",
    "queue": "facts.queue_name",
    "cluster": "facts.cluster",
    "resource": "facts.resource",
    "rate": "facts.rate",
}
GROUPINGS = _OF_A_LINE | {"usage_month": "facts.usage_month", "is_correction": "facts.is_correction"}
_RESOURCES = ("core_hour", "gpu_hour", "memory_gib_hour")


class IncompleteChargesWarning(UserWarning):
    """Some usage has no rate or no department, so the amounts are not the whole bill."""


def charges(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    selection.check(GROUPINGS)
    require_site_file(connection, "rates")

    def quantity(condition: str) -> str:
        return f"cast(coalesce(sum(quantity) filter ({condition}), 0) as double)"

    measures = {
        **{f"{name}s": quantity(f"resource = '{name}'") for name in _RESOURCES},
        "amount": "sum(amount)",
        "of_which_corrections": "coalesce(sum(amount) filter (is_correction), 0)",
        **{f"unpriced_{name}s": quantity(f"resource = '{name}' and is_unpriced") for name in _RESOURCES},
        "is_closed": "bool_and(is_closed)",
    }
    # A correction that takes back unpriced hours cancels those of its own line, and no others.
    line = ", ".join([*selection.keys, "usage_month", *_OF_A_LINE.values()])
    rows = f"""select *, amount is null and sum(quantity) over (partition by {line}) > 0 as is_unpriced
        from ({selection.rows("marts.fct_charge_daily", GROUPINGS)}) as facts"""
    frame = selection.answer(connection, selection.summary(rows, measures, "amount"))
    if any((frame[f"unpriced_{name}s"] > 0).any() for name in _RESOURCES):
        advice = "extend the rates file."
        if clusters := _clusters_with_guessed_gpus(connection, selection, rows):
            advice = (
                f"set gpu_request for {', '.join(clusters)}: until then, the GPU hours of jobs on several slots "
                "are a guess. For any other hours, extend the rates file."
            )
        _warn(f"some usage has no rate, and is not in `amount`. See the unpriced columns, and {advice}")
    if "department" in selection.by and not has_site_file(connection, "membership"):
        _warn("no usage has a department. Load a membership file: a CSV with the columns user,department.")
    return frame


def _clusters_with_guessed_gpus(connection: DuckDBPyConnection, selection: Selection, lines: str) -> list[str]:
    query = f"""select distinct cluster from ({lines})
        where resource = 'gpu_hour' and is_unpriced
            and cluster in (select cluster from marts.fct_usage_daily where guessed_gpu_seconds > 0)
        order by cluster"""
    return selection.answer(connection, query)["cluster"].to_list()


def charged_runs(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    groupings = _OF_A_LINE | {"outcome": "facts.outcome"}
    selection = replace(selection, by=[], period=None)
    selection.check(groupings)
    require_site_file(connection, "rates")
    query = f"""
        select lines.date, lines.cluster, runs.job_id, runs.array_index, runs.attempt, lines.outcome, department,
            lines.user_name as user, lines.account, lines.queue_name as queue, resource, quantity, rate, amount,
            loads.path, runs.line_number, loads.loaded_at, run_key
        from ({selection.rows("marts.fct_run_charge", groupings)}) as lines
        inner join marts.fct_job_run as runs using (run_key)
        inner join marts.fct_load as loads using (load_id)
        order by lines.date, lines.cluster, runs.job_number, runs.array_index, runs.attempt, department, resource"""
    return selection.answer(connection, query)


def _warn(message: str) -> None:
    warnings.warn(message, IncompleteChargesWarning, stacklevel=4)
