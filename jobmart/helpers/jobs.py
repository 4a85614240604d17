"""A list of runs, the latest first."""

from dataclasses import replace

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.job_ids import printed_id
from jobmart.helpers.layout import Layout, heading_of
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import expression
from jobmart.store.catalogue import catalogue

_MEASURES = catalogue().run_measures
_RENAMED = {name: pl.col(f"{name}_name") for name in ("user", "group", "queue")}
RUN_COLUMNS = (
    "job", "cluster", "user", "group", "account", "project", "queue", "qos", "job_name", "attempt", "outcome",
    "submitted_at", "started_at", "ended_at", "wait_seconds", "wall_seconds", "requested_wall_seconds",
    "cores", "requested_cores", "gpus", "gpu_type", "nodes", "max_memory_bytes", "requested_memory_bytes",
    "core_hours", "gpu_hours", "cpu_hours", "service_units", "cpu_efficiency", "memory_efficiency", "wall_efficiency",
    "exit_code", "signal", "end_reason", "host_list", "data_warning", "scheduler", "job_id", "array_index",
    "wall_hours", "is_last_attempt", "run_key",
)  # fmt: skip
_LATEST_FIRST = Layout.of(sort="ended_at:desc")


def with_run_columns(runs: pl.LazyFrame) -> pl.LazyFrame:
    """Rows of fct_run_measure, with its names and measures as an answer has them."""
    return runs.with_columns(job=printed_id(), **_RENAMED, **{x: expression(sql) for x, sql in _MEASURES.items()})


def jobs(selection: Selection, runs: pl.LazyFrame) -> pl.DataFrame:
    layout, rows = selection.layout, with_run_columns(selection.rows(runs))
    on_request = (*_MEASURES, *catalogue().models["runs"].groupings)
    more = [name for name in on_request if name in layout.names or heading_of(name) in layout.names]
    rows = rows.select(*dict.fromkeys([*RUN_COLUMNS, *more]))
    if selection.is_split:  # A run is listed whole, and once.
        rows = rows.unique("run_key")
    elif layout.top:
        rows = _leading(rows, layout if layout.sort else replace(_LATEST_FIRST, top=layout.top))
    order = ("ended_at", "cluster", "job_id", "array_index", "attempt", "run_key")
    return rows.collect().sort(order, descending=[name == "ended_at" for name in order], nulls_last=True)


def _leading(rows: pl.LazyFrame, layout: Layout) -> pl.LazyFrame:
    """At least the top rows. One column is read to find where they end, which spares reading the rest of all others."""
    (name, descends), *_ = layout.order(rows.collect_schema())
    if name.endswith("_bucket") or not layout.top:
        return rows
    known = rows.select(name).drop_nulls()
    first = known.top_k(layout.top, by=name, reverse=not descends).collect(engine="streaming")[name]
    if len(first) < layout.top:
        return rows
    return rows.filter(pl.col(name) >= first.min() if descends else pl.col(name) <= first.max())


JOBS = Helper(
    name="jobs",
    summary="List runs, the latest first.",
    details="Each attempt of a job or array task is a row, and belongs to the day on which it ended.",
    example="--where user=ann --where 'gpus>0' --where 'wall_hours>24'",
    groupings=catalogue().groupings("efficiency"),
    shared_options=("start", "end", "cluster", "where"),
    main_columns="job|cluster|user|queue|job_name|outcome|ended_at|wait_seconds|wall_seconds|cores",
    caveat_columns="gpus",
    across_sites="lists",
    most_rows=1000,
    reads=lambda selection: {"runs": selection.scan("efficiency", start=selection.start, end=selection.end)},
    answer=jobs,
)
