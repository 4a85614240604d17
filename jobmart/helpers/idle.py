"""Why cores were idle: at each instant, every core of the capacity is in one state."""

from collections.abc import Iterator

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.demand import READY_AT, held, in_parts
from jobmart.helpers.levels import HOUR_END, LEFT_QUEUE, PARTS, overlapping
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import grouped
from jobmart.helpers.utilization import IS_DOUBTFUL, capacity_scan
from jobmart.store.catalogue import catalogue
from jobmart.store.scan import Scan, Scans

STATES = ("busy", "down", "no_demand", "nothing_fits", "held_back")
_UNKNOWN = "unknown"
_EVERY_STATE = [*STATES, _UNKNOWN]
RUNS_AT_ONCE = 500_000
_NOBODY = 2**62
"""The smallest need, where no job waits."""


def idle(
    selection: Selection,
    days: pl.LazyFrame,
    hours: pl.LazyFrame,
    coverage: pl.LazyFrame,
    downtime: pl.LazyFrame,
    runs: pl.LazyFrame,
) -> pl.DataFrame:
    edges = hours.group_by("cluster", "date").agg(day_start=pl.min("hour"), day_end=HOUR_END.max())
    logged = coverage.select("cluster", "date", "runs_ended", is_doubtful=IS_DOUBTFUL)
    chosen = (
        selection.rows(days)
        .filter(pl.col("capacity_cores") > 0)
        .join(
            edges.with_columns(first=pl.min("date").over("cluster"), last=pl.max("date").over("cluster")),
            on=["cluster", "date"],
        )
        .join(logged, on=["cluster", "date"], how="left")
        .sort("cluster", "date")
        .collect()
    )
    outages = downtime.collect()
    parts = [chosen.clear().with_columns(**dict.fromkeys(_EVERY_STATE, 0.0))]
    for cluster, some in _portions(chosen):
        present = overlapping(runs.filter(cluster=cluster), some["day_start"][0], some["day_end"][-1])
        parts.append(some.join(core_hours_by_day(some, present, outages.filter(cluster=cluster)), on="date"))
    doubtful = pl.col("date").filter("is_doubtful").n_unique()
    totals = grouped(
        pl.concat(parts).lazy(), selection.keys, **{x: pl.sum(x) for x in _EVERY_STATE}, doubtful_days=doubtful
    )
    return _by_state(selection, totals)


def _portions(days: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """Days of one cluster with few enough runs to hold in memory."""
    portion = pl.col("runs_ended").fill_null(0).cum_sum().over("cluster") // RUNS_AT_ONCE
    for (cluster, _), some in days.group_by("cluster", portion, maintain_order=True):
        yield str(cluster), some


def _by_state(selection: Selection, totals: pl.DataFrame) -> pl.DataFrame:
    totals = selection.sorted(totals).with_row_index("place")
    rows = totals.unpivot(
        _EVERY_STATE, index=["place", *selection.keys, "doubtful_days"], variable_name="state", value_name="core_hours"
    )
    hours, state = pl.col("core_hours"), pl.col("state")
    may_be_more = (hours == 0) & state.is_in(STATES[2:]) & (hours.last().over("place") > 0)
    return (
        rows.sort("place", maintain_order=True)
        .with_columns(core_hours=pl.when(~may_be_more).then(hours))
        .filter((state != _UNKNOWN) | (hours > 0), hours.sum().over("place") > 0)
        .select(*selection.keys, state, hours, share=hours / hours.sum().over("place"), doubtful_days="doubtful_days")
    )


def core_hours_by_day(days: pl.DataFrame, runs: pl.LazyFrame, outages: pl.DataFrame) -> pl.DataFrame:
    """A column for each state. Time before the cluster's first submission and after its last end is left out."""
    spans = _spans(runs)
    steps = _steps(days, spans, outages)
    busy = pl.min_horizontal("cores", "capacity")
    down = pl.min_horizontal(_down("capacity", "core_share"), pl.col("capacity") - busy)
    steps = steps.with_columns(busy=busy, down=down, free=pl.col("capacity") - busy - down)
    free_gpus = (pl.col("gpu_capacity") - _down("gpu_capacity", "gpu_share") - pl.col("gpus")).clip(0)
    steps = steps.with_columns(free_gpus=free_gpus.fill_null(_NOBODY), is_wanted=False, fits=False)
    waiting = spans.filter(pl.col("ready") < pl.col("left"), pl.col("needs_cores") > 0)
    for (gpus,), asking in waiting.group_by("needs_gpus"):
        least = pl.lit(_least_need(steps["at"], asking))
        steps = steps.with_columns(
            is_wanted=pl.col("is_wanted") | (least < _NOBODY),
            fits=pl.col("fits") | ((least <= pl.col("free")) & (pl.col("free_gpus") >= gpus)),
        )
    started = spans.drop_nulls("started")
    has_waits = pl.lit(started["ready"].null_count() * 2 <= len(started))
    is_in = {
        "no_demand": has_waits & ~pl.col("is_wanted"),
        "nothing_fits": has_waits & pl.col("is_wanted") & ~pl.col("fits"),
        "held_back": has_waits & pl.col("fits"),
        _UNKNOWN: ~has_waits,
    }
    cores = {name: pl.col(name) for name in ("busy", "down")} | {x: pl.col("free") * is_in[x] for x in is_in}
    return steps.group_by("date").agg(**{x: (cores[x] / PARTS * pl.col("ms")).sum() / 3_600_000 for x in cores})


def _down(capacity: str, share: str) -> pl.Expr:
    return (pl.col(capacity) * pl.col(share)).round().cast(pl.Int64)


def _spans(runs: pl.LazyFrame) -> pl.DataFrame:
    """In milliseconds and in parts of a core or GPU."""
    never_ran = pl.col("started_at").is_null()
    # Where the log says when jobs became eligible, one that left without such a time was held all along.
    was_held = never_ran & pl.col("eligible_at").is_null() & (pl.col("eligible_at").count() > 0)
    moments = {
        "came": pl.min_horizontal("submitted_at", "started_at"),
        "ready": pl.when(~was_held).then(READY_AT),
        "started": pl.col("started_at"),
        "left": LEFT_QUEUE,
        "ended": pl.col("ended_at"),
    }
    return runs.select(
        **{name: at.dt.epoch("ms") for name, at in moments.items()},
        cores=in_parts(held("core")).fill_null(0),
        gpus=in_parts(held("gpu")).fill_null(0),
        needs_cores=in_parts(pl.coalesce(held("core"), "requested_cores", 1)),
        needs_gpus=in_parts(pl.coalesce(held("gpu"), "requested_gpus", 0).ceil()),
    ).collect()


def _steps(days: pl.DataFrame, spans: pl.DataFrame, outages: pl.DataFrame) -> pl.DataFrame:
    """A row for each stretch in which nothing changes, with what was held, down and there."""
    start, end = (pl.col(name).dt.epoch("ms") for name in ("day_start", "day_end"))
    first, last = spans.select(pl.min("came"), pl.max("ended")).row(0)
    days = days.select(
        "date",
        at=pl.when(pl.col("date") == pl.col("first")).then(start.clip(first, end)).otherwise(start),
        day_end=pl.when(pl.col("date") == pl.col("last")).then(end.clip(start, last)).otherwise(end),
        capacity=in_parts(pl.col("capacity_cores")),
        gpu_capacity=in_parts(pl.col("capacity_gpus")),
    )
    outages = outages.select(
        "core_share", "gpu_share", at=pl.col("started_at").dt.epoch("ms"), back_at=pl.col("ended_at").dt.epoch("ms")
    ).sort("at")
    ran = spans.drop_nulls("started")
    others = [spans["ready"], spans.filter(pl.col("started").is_null())["left"], days["at"], days["day_end"]]
    changes = [
        ran.select("cores", "gpus", at="started"),
        ran.select(-pl.col("cores", "gpus"), at="ended"),
        pl.concat([*others, outages["at"], outages["back_at"]]).drop_nulls().to_frame("at"),
    ]
    return (
        pl.concat(changes, how="diagonal")
        .sort("at")
        .with_columns(pl.col("cores", "gpus").fill_null(0).cum_sum(), ms=pl.col("at").diff().shift(-1))
        .filter(pl.col("ms") > 0)
        .join_asof(days, on="at")
        .filter(pl.col("at") < pl.col("day_end"))
        .join_asof(outages, on="at")
        .with_columns((pl.col("core_share", "gpu_share") * (pl.col("at") < pl.col("back_at"))).fill_null(0))
    )


def _least_need(moments: pl.Series, waiting: pl.DataFrame) -> pl.Series:
    """At each moment, the fewest cores that a waiting job needs.

    Two blocks of 2 ** level moments cover a wait. Each level's blocks are then halved into those of the next, so the
    work does not grow with the length of the waits.
    """
    waits = (
        waiting.select(
            "needs_cores", first=moments.search_sorted(waiting["ready"]), after=moments.search_sorted(waiting["left"])
        )
        .cast(pl.Int64)
        .filter(pl.col("first") < pl.col("after"))
    )
    by_level = waits.with_columns(level=63 - (pl.col("after") - pl.col("first")).bitwise_leading_zeros().cast(pl.Int64))
    levels = {key[0]: some for key, some in by_level.group_by("level")}
    least = pl.repeat(_NOBODY, len(moments), dtype=pl.Int64, eager=True)
    for level in range(max(levels, default=-1), -1, -1):
        least = pl.select(pl.min_horizontal(least, least.shift(2**level))).to_series()
        if (some := levels.get(level)) is not None:
            blocks = pl.concat(
                some.select("needs_cores", at=at) for at in (pl.col("first"), pl.col("after") - 2**level)
            )
            blocks = blocks.group_by("at").min().sort("at")
            least.scatter(blocks["at"], blocks["needs_cores"].clip(upper_bound=least.gather(blocks["at"])))
    return least


def _reads(selection: Selection) -> Scans:
    return {
        "days": capacity_scan(selection),
        "hours": "fct_cluster_hourly",
        "coverage": "fct_coverage_daily",
        "downtime": "fct_downtime",
        "runs": Scan("waits", start=selection.start, end=selection.end, by_presence=True),
    }


IDLE = Helper(
    name="idle",
    summary="Show why cores were idle.",
    details="It needs the capacity file. Free cores had no demand, or no waiting job fitted them, or a job that would "
    "have fitted was held back.",
    example="--cluster north --period month",
    groupings=catalogue().groupings("utilization"),
    own_mart="fct_utilization_daily",
    keys=["state"],
    ranked_by=["core_hours"],
    main_columns="core_hours|share",
    caveat_columns="doubtful_days",
    if_empty="No day has both logs and a capacity. `jobmart status` lists the clusters and their dates.",
    reads=_reads,
    answer=idle,
)
