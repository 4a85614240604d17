"""Usage totals, from the daily mart where it can answer and else from the runs."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.errors import one_of
from jobmart.helpers.selection import DAILY_GROUPINGS, RUN_GROUPINGS, Names, Selection, split_names
from jobmart.helpers.statistics import AMOUNTS, DEFAULT, IS_RUNNING, JOB_COUNTS, OF_RUNS, STATISTICS
from jobmart.store.lookups import require_site_file

if TYPE_CHECKING:
    import polars as pl

ATTRIBUTIONS = ("spread", "end", "start")
_NAMES = ("cluster", "user_name", "queue_name", "account")
_OF_PEOPLE = {"people": "person", "groups": "any_group_name"}


def usage(connection: DuckDBPyConnection, selection: Selection, statistics: Names, attribute: str) -> pl.DataFrame:
    selection.check(RUN_GROUPINGS)
    one_of(attribute, ATTRIBUTIONS, "attribute")
    asked = [one_of(name, [*STATISTICS, "all"], "statistics") for name in split_names(statistics)]
    if "utilization" in asked:
        require_site_file(connection, "capacity")
    names = list(dict.fromkeys([*DEFAULT, *(STATISTICS if "all" in asked else asked)]))

    measures = {name: STATISTICS[name] for name in names}
    for name in measures.keys() & {*JOB_COUNTS, "runs"}:
        measures[name] = f"round({measures[name]}, 6)" if selection.is_split else f"cast({measures[name]} as bigint)"
    counts = "chosen.jobs_ended + chosen.jobs_started"
    counts += " + chosen.jobs_submitted" * bool(measures.keys() & {"jobs_submitted", "submissions"})
    having = f"(sum({counts}) > 0 or bool_or({IS_RUNNING}))"
    needs_runs = bool(OF_RUNS.keys() & names)
    if needs_runs:  # A run's row lists them, because they can change while it runs.
        for name in measures.keys() & _OF_PEOPLE:
            measures[name] = f"len(list_distinct(flatten(list(distinct {_OF_PEOPLE[name]}))))"
    rows = _weighted_rows(connection, selection, names, attribute, needs_runs)
    joins = " inner join marts.fct_run_measure as run using (run_key)" * needs_runs
    if "utilization" in names:
        joins += _capacity_join(selection)
    return selection.answer(connection, selection.summary(rows, measures, "core_hours", having, joins))


def _weighted_rows(
    connection: DuckDBPyConnection, selection: Selection, names: list[str], attribute: str, needs_runs: bool
) -> str:
    """Each row's part of every amount. For the statistics of runs, a run's days are added up first."""
    if attribute != "spread":
        source, day = "marts.fct_run_measure", f"facts.{attribute}_date"
    elif needs_runs or not selection.names <= DAILY_GROUPINGS.keys():
        source, day = f"(select * from marts.fct_run_daily where {_could_touch(selection)})", "facts.date"
    else:
        source, day = "marts.fct_usage_daily", "facts.date"
    with_people = bool(_OF_PEOPLE.keys() & names)
    rows = selection.usage_rows(connection, source, day, with_people=with_people)

    parts = {f"{name}_seconds": f"{name}_seconds * {'node_weight' if name == 'node' else 'weight'}" for name in AMOUNTS}
    parts |= {column: f"{column} * weight" for column in JOB_COUNTS.values()}
    joins = ""
    if "utilization" in names:
        parts["core_seconds_with_capacity"] = "if(has_capacity, core_seconds * weight, 0)"
        joins += """ left join (
            select date as day, cluster, true as has_capacity from marts.fct_utilization_daily
            where capacity_cores is not null
        ) using (day, cluster)"""
    if "busy_node_hours" in names:
        parts["busy_node_seconds"] = "busy_node_seconds * department_share"
        grain = ["run_key", *["host_key"] * ("host" in selection.names), *["day"] * (attribute == "spread")]
        joins += f""" left join (
            select {", ".join(grain)}, fsum(busy_node_seconds) as busy_node_seconds
            from (select *, date as day from marts.fct_host_occupancy)
            where {selection.between("day") if attribute == "spread" else "true"} group by all
        ) using ({", ".join(grain)})"""

    labels, people = [*selection.keys, *_NAMES], [*_OF_PEOPLE.values()] * with_people
    if not needs_runs:
        amounts = ", ".join(f"{sql} as {name}" for name, sql in parts.items())
        return f"select {', '.join(labels + people)}, {amounts} from ({rows}) as chosen {joins}"
    totals = [f"fsum({sql}) as {name}" for name, sql in parts.items()]
    totals += [f"list(distinct {name}) filter ({IS_RUNNING}) as {name}" for name in people]
    day_weight = "weight"
    if selection.joins_parts:
        day_weight = f"sum(weight) over (partition by {', '.join([*selection.keys, 'run_key', 'day'])})"
    return f"""select {", ".join(labels + totals)}, run_key, max(day_weight) filter ({IS_RUNNING}) as presence
        from (select *, {day_weight} as day_weight from ({rows})) as chosen {joins} group by all"""


def _could_touch(selection: Selection) -> str:
    """Spares the view from splitting runs that lie wholly outside the days asked for."""
    dates = "submit_date, start_date, end_date"
    bounds = [f"greatest({dates}) >= $start"] * bool(selection.start) + [f"least({dates}) <= $end"] * bool(
        selection.end
    )
    return " and ".join(bounds) or "true"


def _capacity_join(selection: Selection) -> str:
    """All capacity of the chosen clusters and days, whether or not the row's own runs were there."""
    clusters = replace(
        selection,
        by=[name for name in selection.by if name == "cluster"],
        where={name: values for name, values in selection.where.items() if name == "cluster"},
    )
    capacity = clusters.summary(
        clusters.rows("marts.fct_utilization_daily", DAILY_GROUPINGS),
        {"capacity_core_seconds": "fsum(capacity_core_seconds)"},
    )
    return f" left join ({capacity}) " + (f"using ({', '.join(clusters.keys)})" if clusters.keys else "on true")
