"""How long a job will wait, from the last similar ones, and how often that would have been right."""

from typing import Any

import polars as pl

from jobmart.errors import ArgumentError
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.demand import held
from jobmart.helpers.selection import Selection
from jobmart.store.catalogue import catalogue

_RECENT, _FEWEST = 300, 20
# The wait at rank 0.95 n, rounded up. Just under 0.95, so that no last binary digit can raise the rank.
_RANK = 0.95 - 1e-9
_FIGURES = {
    "cluster": pl.String(),
    "size_class": pl.String(),
    "median_wait_seconds": pl.Float64(),
    "bound_wait_seconds": pl.Float64(),
    "similar_runs": pl.Int64(),
    "first_started_at": pl.Datetime("us", "UTC"),
    "last_started_at": pl.Datetime("us", "UTC"),
    "bounds_given": pl.Int64(),
    "bounds_held": pl.Int64(),
}


def expected_wait(selection: Selection, runs: pl.LazyFrame, cores: object = None) -> pl.DataFrame:
    """A row for each cluster and class of cores: 1, 2, 3 to 4, 5 to 8, and so on."""
    wanted = None if cores is None else _class_label(_class_of(cores))
    size = held("core").ceil().cast(pl.Int64, strict=False)
    waits = (
        selection.rows(runs)
        .filter(pl.col("wait_seconds").is_not_null(), size > 0)
        .select(
            *("queued_at", "started_at", "wait_seconds", "job_number", "array_index", "run_key"),
            pl.col("cluster").cast(pl.Categorical),
            size_class=64 - (size - 1).bitwise_leading_zeros(),
        )
        .collect()
    )
    classes = waits.select("cluster", "size_class").unique().sort(pl.col("cluster").cast(pl.String), "size_class")
    rows = [
        {
            "cluster": cluster,
            "size_class": _class_label(power),
            **_figures(waits.filter(cluster=cluster, size_class=power)),
        }
        for cluster, power in classes.iter_rows()
    ]
    given, kept = pl.col("bounds_given"), pl.col("bounds_held")
    frame = pl.DataFrame(rows, schema=_FIGURES).with_columns(
        held_share=(kept / given).fill_nan(None),
        all_sizes_held_share=(kept.sum() / given.sum()).over("cluster").fill_nan(None),
    )
    return frame if wanted is None else frame.filter(size_class=wanted)


def _class_of(cores: object) -> int:
    if not (text := str(cores).strip()).isdecimal() or not 0 < int(text[:20]) < 2**31:
        raise ArgumentError(f"cores must be the count that a job asks for, such as 16, not {text!r}.")
    return (int(text) - 1).bit_length()


def _class_label(power: int) -> str:
    return str(2**power) if power < 2 else f"{2 ** (power - 1) + 1}-{2**power}"


def _figures(runs: pl.DataFrame) -> dict[str, Any]:
    runs = runs.sort("started_at", "job_number", "array_index", "run_key")
    waits = runs["wait_seconds"]
    bounds = waits.rolling_quantile(_RANK, "equiprobable", window_size=_RECENT, min_samples=_FEWEST)
    started_before = runs["started_at"].search_sorted(runs["queued_at"], side="left")
    bound_then = pl.concat([bounds.clear(1), bounds]).gather(started_before)
    recent = runs.tail(_RECENT)
    return {
        "median_wait_seconds": recent["wait_seconds"].median(),
        "bound_wait_seconds": bounds[-1],
        "similar_runs": len(recent),
        "first_started_at": recent["started_at"][0],
        "last_started_at": recent["started_at"][-1],
        "bounds_given": bound_then.count(),
        "bounds_held": (waits <= bound_then).sum(),
    }


EXPECTED_WAIT = Helper(
    name="expected_wait",
    summary="Show how long a job of some size can expect to wait.",
    details=f"The median and the 95% bound are of the last {_RECENT} runs of its class of cores. With fewer than "
    f"{_FEWEST} there is no bound. held_share says how often such a bound held in the past.",
    example="--cluster north --queue batch --cores 16",
    groupings=list(catalogue().models["runs"].groupings),
    shared_options=("start", "end", "cluster", "where"),
    options=[
        Option("cores", "text", "The job's cores.  [default: a row for each class]", metavar="N"),
        Option("queue", "text", "The job's queue or partition.  [default: all together]", metavar="NAME"),
    ],
    keys=["cluster", "size_class"],
    main_columns="(median|bound)_wait_seconds|similar_runs|last_started_at|bounds_given|(all_sizes_)?held_share",
    if_empty="No such run has a logged wait. Leave out --cores to see the sizes that have.",
    across_sites="lists",
    reads=lambda selection, cores: {"runs": selection.scan("waits", start=selection.start, end=selection.end)},
    answer=expected_wait,
)
