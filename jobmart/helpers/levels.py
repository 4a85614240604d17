"""The exact peak and mean of what was running and queued, for any set of runs. fct_cluster_hourly has a cluster's."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import pairwise

import polars as pl

from jobmart.helpers.totals import times

HELD = {
    "running_jobs": pl.lit(1.0),
    "cores": pl.col("cores"),
    "gpus": pl.col("gpus"),
    "memory_gib": pl.col("requested_memory_bytes") / 2**30,
}
ASKED = {
    "queued_jobs": pl.lit(1.0),
    "queued_cores": pl.coalesce("requested_cores", "cores"),
    "queued_gpus": pl.col("requested_gpus"),
}
LEVELS = (*HELD, *ASKED)
TIMED = ("running_jobs", "cores", "gpus")
RUNS_AT_ONCE = 250_000

HOUR_END = pl.col("hour") + pl.duration(milliseconds=pl.col("hour_seconds") * 1000)
LEFT_QUEUE = pl.coalesce("started_at", "ended_at")
_HOUR = 3_600_000  # Times are counted in milliseconds.
_LONGEST = 1000 * 24 * _HOUR  # A longer span is damage, and fct_job_run flags it.
PARTS = 1000  # Whole thousandths add up exactly, in any order.


def overlapping(runs: pl.LazyFrame, first: datetime, last: datetime) -> pl.LazyFrame:
    return runs.filter(pl.col("ended_at") >= first, (pl.col("queued_at") < last) | (pl.col("started_at") < last))


def levels(runs: pl.LazyFrame, bins: pl.DataFrame, keys: Sequence[str], weight: pl.Expr | None) -> pl.DataFrame:
    """`bins`, with the figures of the runs that have the same keys, from `bin_start` to `bin_end`."""
    keys = keys or ["everything"]
    bins, runs = bins.with_columns(everything=True), runs.with_columns(everything=True)
    groups = bins.select(keys).unique().with_row_index("group_number").cast({"group_number": pl.Int64})
    bins = bins.join(groups, on=keys, nulls_equal=True).sort("group_number", "bin_start")
    bins = bins.with_row_index("bin", offset=1).cast({"bin": pl.Int64})
    edges = bins.select("group_number", "bin", pl.col("bin_start", "bin_end").dt.epoch("ms"))
    amounts = {name: _thousandths(amount, weight) for name, amount in (HELD | ASKED).items()}
    moments = {"queued_at": pl.col("queued_at"), "left_at": LEFT_QUEUE, "ended_at": pl.col("ended_at")}
    held, asked = [], []
    for first, last in _stretches(runs, bins):
        spans = overlapping(runs, first, last).select(
            *keys, **{x: at.dt.epoch("ms") for x, at in moments.items()}, **amounts
        )
        chosen = spans.join(groups.lazy(), on=keys, nulls_equal=True).collect()
        stretch = round(first.timestamp() * 1000), round(last.timestamp() * 1000)
        swept = pl.collect_all(
            [
                _swept(chosen, "left_at", "ended_at", HELD, edges, *stretch),
                _swept(chosen, "queued_at", "left_at", ASKED, edges, *stretch),
            ],
            engine="in-memory",
        )
        held.append(swept[0])
        asked.append(swept[1])
    for parts, names in ((held, HELD), (asked, ASKED)):
        figures = pl.concat(parts)
        # Only the bins that a stretch has cut are in several parts.
        is_cut = pl.col("bin").is_duplicated()
        merged = figures.filter(is_cut).group_by("bin").agg(_merged(names))
        bins = bins.hstack(pl.concat([figures.filter(~is_cut), merged], how="diagonal").sort("bin").drop("bin"))
    milliseconds = (pl.col("bin_end") - pl.col("bin_start")).dt.total_milliseconds()
    return bins.with_columns(
        *(pl.col(f"peak_{name}") / PARTS for name in LEVELS),
        *(pl.col(f"mean_{name}") / milliseconds / PARTS for name in LEVELS),
        *(pl.col(f"peak_{name}_at").cast(pl.Datetime("ms", "UTC")).dt.cast_time_unit("us") for name in TIMED),
    )


def _thousandths(amount: pl.Expr, weight: pl.Expr | None) -> pl.Expr:
    parts = times(amount.cast(pl.Float64) * PARTS, weight).round(mode="half_away_from_zero")
    return pl.when(amount.is_between(0, 1e9)).then(parts).otherwise(0).cast(pl.Int64)


def _stretches(runs: pl.LazyFrame, bins: pl.DataFrame) -> Iterator[tuple[datetime, datetime]]:
    """Time is cut wherever enough runs have ended, so that memory stays bounded."""
    first, last = bins.select(pl.min("bin_start"), pl.max("bin_end")).row(0)
    ends = runs.filter(pl.col("ended_at") > first, pl.col("ended_at") < last)
    hours = ends.group_by(hour=pl.col("ended_at").dt.epoch("ms") // _HOUR * _HOUR).len().sort("hour")
    cuts = hours.filter((pl.col("len").cum_sum() // RUNS_AT_ONCE).diff() > 0).collect(engine="streaming")["hour"]
    return pairwise([first, *cuts.cast(pl.Datetime("ms", "UTC")), last])


def _swept(
    spans: pl.DataFrame, rise: str, fall: str, names: Mapping[str, object], bins: pl.DataFrame, first: int, last: int
) -> pl.LazyFrame:
    """For each bin, between `first` and `last`: each level's peak, its first time, and its integral as `mean_`."""
    length = last - first + 1

    def changes(frame: pl.LazyFrame, rise: str, fall: str, columns: list[str]) -> list[pl.LazyFrame]:
        """The groups' times are laid end to end, because one number sorts faster than two."""
        inside = frame.filter(pl.col(fall) > first, pl.col(rise) < last)
        return [
            inside.select(
                pl.col(columns) * sign, place=pl.col("group_number") * length + pl.col(edge).clip(first, last) - first
            )
            for edge, sign in ((rise, 1), (fall, -1))
        ]

    sound = spans.lazy().filter((pl.col(fall) - pl.col(rise)).is_between(1, _LONGEST))
    # A bin's number is a level too: it rises at the bin's start, and falls at its end.
    both = [*changes(sound, rise, fall, list(names)), *changes(bins.lazy(), "bin_start", "bin_end", ["bin"])]
    steps = (
        pl.concat(
            [
                each.with_columns(
                    pl.lit(0, pl.Int64).alias(x) for x in ("bin", *names) if x not in each.collect_schema()
                )
                for each in both
            ],
            how="diagonal",
        )
        .sort("place")
        # Each group's changes add up to 0, so one running total serves all groups.
        .select(
            pl.col("bin", *names).cum_sum(),
            "place",
            lasts=(pl.col("place").shift(-1) - pl.col("place")).cast(pl.Float64),
        )
        # Only the last change of an instant is kept, so a run that ends never overlaps one that starts then.
        .filter(pl.col("lasts") > 0, pl.col("bin") > 0)
        .with_columns((pl.col(name) * pl.col("lasts")).alias(f"mean_{name}") for name in names)
        .set_sorted("bin")
    )
    timed = [name for name in TIMED if name in names]
    figures = [each for name in names for each in (pl.max(name).alias(f"peak_{name}"), pl.sum(f"mean_{name}"))]
    figures += [pl.col("place").get(pl.col(name).arg_max()).alias(f"peak_{name}_at") for name in timed]
    return (
        steps.group_by("bin")
        .agg(figures)
        .with_columns(
            pl.when(pl.col(f"peak_{name}") > 0).then(pl.col(f"peak_{name}_at") % length + first) for name in timed
        )
    )


def _merged(names: Mapping[str, object]) -> list[pl.Expr]:
    figures = [each for name in names for each in (pl.max(f"peak_{name}"), pl.sum(f"mean_{name}"))]
    return figures + [first_peak_at(name) for name in TIMED if name in names]


def first_peak_at(name: str) -> pl.Expr:
    """Among parts of a period that each have their peak and its time. NULL if nothing ran."""
    peak = pl.col(f"peak_{name}")
    return pl.col(f"peak_{name}_at").filter(peak == peak.max(), peak > 0).min()
