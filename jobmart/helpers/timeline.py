"""What was running and queued over time, with exact peaks."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import PERIODS, RUN_GROUPINGS, Selection, ratio
from jobmart.pipeline.dbt_projects import PROJECT
from jobmart_loaders.raw.schema import one_row

if TYPE_CHECKING:
    import polars as pl

GROUPINGS = [name for name in RUN_GROUPINGS if name != "host"]
_LEVELS = ("running_jobs", "cores", "gpus", "memory_gib", "queued_jobs", "queued_cores", "queued_gpus")
_TIMED = ("running_jobs", "cores", "gpus")
_CLUSTER = {"cluster": "facts.cluster"}


def timeline(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    """The hourly mart holds each cluster's peaks. Those of any other set of runs must be found from the runs."""
    selection.check(GROUPINGS, ("hour", *PERIODS))
    (clusters,) = one_row(connection, "select count(*) from marts.dim_cluster where first_seen_date is not null")
    is_one_cluster = clusters <= 1 or len(selection.where.get("cluster", "any")) <= 1
    if selection.names <= {"cluster"} and (selection.by or is_one_cluster):
        return selection.answer(connection, _from_hours(selection))
    return selection.answer(connection, _from_runs(connection, selection))


def _from_hours(selection: Selection) -> str:
    measures = {}
    for name in _LEVELS:
        measures[f"peak_{name}"] = f"max(peak_{name})"
        measures[f"mean_{name}"] = ratio(f"fsum(mean_{name} * hour_seconds)", "fsum(hour_seconds)")
    for name in _TIMED:
        measures[f"peak_{name}_at"] = f"arg_min(peak_{name}_at, (-chosen.peak_{name}, hour))"
    return selection.summary(selection.rows("marts.fct_cluster_hourly", _CLUSTER), measures)


def _from_runs(connection: DuckDBPyConnection, selection: Selection) -> str:
    from jinja2 import Template

    clusters = {name: values for name, values in selection.where.items() if name == "cluster"}
    hours = replace(selection, by=[name for name in selection.by if name == "cluster"], where=clusters)
    periods = hours.summary(
        hours.rows("marts.fct_cluster_hourly", _CLUSTER),
        {"bin_start": "min(hour)", "bin_end": "max(hour + to_seconds(hour_seconds))"},
    )
    # A run keeps the department of the day on which it started.
    all_days = replace(selection, period=None, start=None, end=None)
    runs = all_days.usage_rows(connection, "marts.fct_run_measure", "coalesce(facts.start_date, facts.end_date)")
    keys = ["everything", *all_days.keys]
    macros = Template((PROJECT / "macros/rules/levels.sql").read_text(encoding="utf-8")).module
    levels = vars(macros)["levels"]("runs", "bins", keys, "weight")
    known_if = {"gpus": "has_gpus", "queued_gpus": "has_gpus", "memory_gib": "has_memory"}
    columns = [
        *selection.keys,
        *(
            f"if({known_if.get(name, 'true')}, {kind}_{name}, null) as {kind}_{name}"
            for name in _LEVELS
            for kind in ("peak", "mean")
        ),
        *(f"peak_{name}_at" for name in _TIMED),
    ]
    return f"""
        with periods as ({periods}),
        runs as (
            select 0 as everything, * from ({runs})
            where ended_at >= (select min(bin_start) from periods)
                and least(queued_at, started_at) < (select max(bin_end) from periods)
        ),
        members as (
            select {", ".join(keys)}, count(requested_gpus) > 0 as has_gpus,
                count(requested_memory_bytes) > 0 as has_memory
            from runs group by all
        ),
        bins as (select * from members join periods {"using (key_cluster)" if hours.by else "on true"}),
        levels as ({levels})
        select {", ".join(f"bins.{each}" if each in selection.keys else each for each in columns)}
        from levels inner join bins
            on {" and ".join(f"levels.{key} is not distinct from bins.{key}" for key in (*keys, "bin_start"))}
        order by {", ".join(f"bins.{key}" for key in (*keys, "bin_start"))}"""
