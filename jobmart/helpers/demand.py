"""What a run needs of a machine, and from when. The helpers of planning share this."""

import polars as pl

from jobmart.helpers.levels import PARTS

READY_AT = pl.when(pl.col("queued_at").is_not_null()).then(
    pl.min_horizontal(pl.max_horizontal("queued_at", "eligible_at"), "started_at")
)
"""When nothing but the scheduler kept it from starting. NULL if its wait is not logged."""


def held(resource: str) -> pl.Expr:
    """Of "core" or "gpu". The mean, for a run whose size changed or is logged only as a total."""
    mean = pl.when(pl.col("wall_seconds") > 0).then(pl.col(f"{resource}_seconds") / pl.col("wall_seconds"))
    return pl.coalesce(mean, f"{resource}s").round(3)


def in_parts(amount: pl.Expr) -> pl.Expr:
    return (amount * PARTS).round().cast(pl.Int64, strict=False)
