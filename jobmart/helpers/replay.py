"""What another size of machine would have done with the logged jobs."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Any

import polars as pl

from jobmart.errors import ArgumentError, ReplayWarning, warn
from jobmart.helpers.backfilling import start_times
from jobmart.helpers.conditions import listed
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.demand import READY_AT, held, in_parts
from jobmart.helpers.job_ids import printed_id
from jobmart.helpers.levels import PARTS
from jobmart.helpers.selection import Selection
from jobmart.helpers.utilization import capacity_scan
from jobmart.store.scan import Scan, Scans

_PERCENTILES = (50, 90, 95, 99)
_SLOWDOWN_FLOOR_MS = 10_000
_JOBS_NAMED = 20
_LARGEST_MACHINE = 1e9
_FIGURES = {
    "scenario": pl.String,
    "cores": pl.Int64,
    "gpus": pl.Float64,
    "runs": pl.Int64,
    **{f"{name}_wait_seconds": pl.Float64 for name in ("mean", *(f"p{each}" for each in _PERCENTILES), "max")},
    **dict.fromkeys(
        ("mean_bounded_slowdown", "utilization", "gpu_utilization", "gap_to_log", "wait_change"), pl.Float64
    ),
    "too_wide_runs": pl.Int64,
    "too_wide_core_hours": pl.Float64,
    "too_wide_jobs": pl.String,
}


@dataclass(frozen=True)
class _Size:
    cores: int
    gpus: float | None


def replay(
    selection: Selection, runs: pl.LazyFrame, days: pl.LazyFrame, cores: object = None, gpus: object = None
) -> pl.DataFrame:
    """The log, the replay at today's size, and then each other size."""
    chosen = selection.rows(runs).filter(pl.col("started_at").is_not_null())
    clusters = chosen.select("cluster").unique().collect()["cluster"].sort().to_list()
    if len(clusters) > 1:
        raise ArgumentError(f"a replay is of one machine. Choose a cluster from {', '.join(clusters)}.")
    if (jobs := _jobs(chosen)).is_empty():
        return pl.DataFrame(schema=_FIGURES)
    first_day, last_day = jobs.select(pl.min("day"), last=pl.max("day")).row(0)
    capacity = selection.rows(days).filter(pl.col("day").is_between(first_day, last_day), cluster=clusters[0])
    capacities = capacity.select("day", cores="capacity_cores", gpus="capacity_gpus").sort("day").collect()
    today = _Size(math.ceil(_size_today(jobs, capacities, "cores") or 1), _size_today(jobs, capacities, "gpus"))
    if gpus is not None and not jobs["gpus"].max():
        raise ArgumentError("none of these jobs is logged with a GPU, so the number of GPUs changes nothing.")
    sizes = product(map(round, _sizes(cores, "cores", today.cores)), _sizes(gpus, "gpus", today.gpus))
    logged = jobs.with_columns(start="logged_start", wait="logged_wait")
    baseline, todays_row = _scenario(jobs, chosen, today)
    rows = [
        {"scenario": "logged", **vars(today), **_figures(logged, _mean_size(capacities, today))},
        todays_row | {"gap_to_log": _change(baseline, logged)},
    ]
    for size in dict.fromkeys(_Size(*each) for each in sizes):
        if size != today:
            waits, row = _scenario(jobs, chosen, size)
            rows.append(row | {"wait_change": _change(waits, baseline)})
    return pl.DataFrame(rows, schema=_FIGURES)


def _jobs(runs: pl.LazyFrame) -> pl.DataFrame:
    """In the order of the queue, in milliseconds and in parts of a core or GPU."""

    def ms(seconds: str) -> pl.Expr:
        return (pl.col(seconds) * 1000).round().cast(pl.Int64)

    queued = pl.min_horizontal("queued_at", "started_at").dt.epoch("ms")
    jobs = runs.select(
        "day",
        "job_number",
        "array_index",
        "run_key",
        queued=queued,
        ready=pl.coalesce(READY_AT.dt.epoch("ms"), queued),
        logged_start=pl.col("started_at").dt.epoch("ms"),
        logged_wait=ms("wait_seconds"),
        length=ms("wall_seconds"),
        limit=pl.max_horizontal(ms("requested_wall_seconds"), ms("wall_seconds")),
        cores=in_parts(held("core").ceil()),
        gpus=in_parts(held("gpu")).fill_null(0),
    ).collect()
    known = jobs.drop_nulls(["length", "cores"])
    if left_out := len(jobs) - len(known):
        warn(ReplayWarning(f"{left_out:,} of the runs have no logged size or length, and are left out."))
    # One that holds no slot waits for no machine.
    known = known.filter((pl.col("cores") > 0) | (pl.col("gpus") > 0))
    order = ["queued", "job_number", "array_index", "run_key"]
    return known.sort(order).drop("job_number", "array_index").with_row_index("place")


def _size_today(jobs: pl.DataFrame, capacities: pl.DataFrame, resource: str) -> float | None:
    """On the last of the days."""
    listed_sizes, name = capacities[resource].drop_nulls(), resource.replace("gpus", "GPUs")
    if listed_sizes.n_unique() > 1:
        warn(ReplayWarning(f"the number of {name} changed on these days, and today's size is the last."))
    if len(listed_sizes):
        return float(listed_sizes[-1])
    if not jobs[resource].max():
        return None
    starts = jobs.select(resource, at="logged_start")
    ends = jobs.select(-pl.col(resource), at=pl.col("logged_start") + pl.col("length"))
    levels = pl.concat([starts, ends]).group_by("at").sum().sort("at")[resource].cum_sum()
    peak = pl.concat([levels, jobs[resource]]).sort()[-1] / PARTS
    warn(ReplayWarning(f"no capacity is listed for {name}, so today's size is the most held at once: {peak:g}."))
    return float(peak)


def _mean_size(capacities: pl.DataFrame, today: _Size) -> dict[str, Any]:
    return {name: capacities[name].mean() or size for name, size in vars(today).items()}


def _sizes(given: object, argument: str, today: float | None) -> list[Any]:
    sizes = []
    for text in (part.strip() for each in listed([] if given is None else given) for part in str(each).split(",")):
        try:
            size = round(float(text[:-1]) / 100 * (today or 0)) if text.endswith("%") else float(text)
        except (ValueError, OverflowError):
            size = math.nan
        is_whole = argument == "gpus" or (size >= 1 and size % 1 == 0)
        if text.startswith("+") or not (is_whole and 0 <= size <= _LARGEST_MACHINE):
            raise ArgumentError(
                f"{argument} must be counts such as 128, or shares of today's such as 110%, not {text!r}."
            )
        sizes.append(size)
    return sizes or [today]


def _scenario(jobs: pl.DataFrame, runs: pl.LazyFrame, size: _Size) -> tuple[pl.DataFrame, dict[str, Any]]:
    """The wait of each job that fits this size, and its row of the answer."""
    cores, gpus = size.cores * PARTS, round((size.gpus or 0) * PARTS)
    fits = (pl.col("cores") <= cores) & (pl.col("gpus") <= gpus)
    fitting = jobs.filter(fits)
    starts = start_times(fitting, cores, gpus)
    replayed = fitting.with_columns(start=starts, wait=starts - fitting["queued"])
    row = {"scenario": "replayed", **vars(size), **_figures(replayed, vars(size))}
    return replayed.select("place", "wait"), row | _too_wide(jobs.filter(~fits), runs, size)


def _figures(jobs: pl.DataFrame, size: dict[str, Any]) -> dict[str, Any]:
    wait, length = pl.col("wait"), pl.col("length")
    span = (pl.col("start") + length).max() - pl.min("queued")

    def utilization(resource: str) -> pl.Expr:
        capacity = span * pl.lit(size[resource], pl.Float64)
        return pl.when(capacity > 0).then((pl.col(resource) / PARTS * length).sum() / capacity)

    return jobs.select(
        runs=pl.len(),
        mean_wait_seconds=wait.mean() / 1000,
        **{f"p{each}_wait_seconds": wait.quantile(each / 100, "linear") / 1000 for each in _PERCENTILES},
        max_wait_seconds=wait.max() / 1000,
        mean_bounded_slowdown=((wait + length) / length.clip(_SLOWDOWN_FLOOR_MS)).clip(1).mean(),
        utilization=utilization("cores"),
        gpu_utilization=utilization("gpus"),
    ).row(0, named=True)


def _change(jobs: pl.DataFrame, before: pl.DataFrame) -> float | None:
    """Of the mean wait, over the runs that both have. Otherwise a machine would gain by turning wide jobs away."""
    both = jobs.select("place", "wait").join(before.select("place", before="wait").drop_nulls(), on="place")
    now, then = both.select(pl.col("wait", "before").cast(pl.Float64).sum()).row(0)
    return float(now / then - 1) if then else 0.0 if len(both) and not now else None


def _too_wide(jobs: pl.DataFrame, runs: pl.LazyFrame, size: _Size) -> dict[str, Any]:
    if jobs.is_empty():
        return {"too_wide_runs": 0, "too_wide_core_hours": 0.0}
    widest = jobs.sort("cores", "gpus", descending=True, maintain_order=True).head(_JOBS_NAMED).select("run_key")
    ids = runs.filter(pl.col("run_key").is_in(widest["run_key"].to_list())).select("run_key", job=printed_id())
    named = widest.join(ids.collect(), on="run_key", maintain_order="left")["job"].unique(maintain_order=True)
    names = ", ".join(named) + f" and {len(jobs) - _JOBS_NAMED:,} more" * (len(jobs) > _JOBS_NAMED)
    machine = f"{size.cores:,} cores" + ("" if size.gpus is None else f" and {size.gpus:g} GPUs")
    warn(ReplayWarning(f"{machine} are too few for {len(jobs):,} of the runs, which that replay leaves out: {names}."))
    core_hours = jobs.select((pl.col("cores") / PARTS * pl.col("length")).sum()).item() / 3_600_000
    return {"too_wide_runs": len(jobs), "too_wide_core_hours": core_hours, "too_wide_jobs": names}


def _reads(selection: Selection, **_: object) -> Scans:
    runs = Scan("waits", selection.names, day=("submit_date", "start_date"), start=selection.start, end=selection.end)
    return {"runs": runs, "days": capacity_scan(selection, site_file=None)}


REPLAY = Helper(
    name="replay",
    summary="Replay the logged jobs on other sizes of machine.",
    details="The jobs submitted on the chosen days run through EASY backfilling, on a machine that starts empty.",
    example="--cluster north --cores 4096 5120 --chart replay.svg",
    groupings=["cluster", "queue"],
    shared_options=("start", "end", "cluster"),
    options=[
        Option("cores", "sizes", "The sizes to try, as counts or as shares of today's, such as 110%."),
        Option("gpus", "sizes", "Likewise for GPUs. Each is tried with each count of cores."),
        Option("queue", "text", "Only this queue or partition, on its own capacity.", metavar="NAME"),
    ],
    keys=["scenario", "cores", "gpus"],
    main_columns="runs|(mean|p50|p95)_wait_seconds|mean_bounded_slowdown|utilization|gap_to_log|wait_change",
    caveat_columns="gpu_utilization|too_wide_runs",
    footnote="gap_to_log holds the mean wait of the replay at today's size against the log's. wait_change holds "
    "another size against that replay.",
    chart="scenarios",
    across_sites="lists",
    reads=_reads,
    answer=replay,
)
