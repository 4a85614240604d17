"""The lines of each payer's statement."""

from dataclasses import replace

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import known_sum
from jobmart.store.catalogue import TOP_LEVEL

PAYERS = ("pi", "department", TOP_LEVEL, "account", "group", "person", "user")
_WHOSE = ("cluster", "person", "user", "account", "queue", "department", "pi")
_DETAILS = ("qos", "gpu_type")
_RESOURCES = ("service_unit", "node_hour", "core_hour", "gpu_hour", "memory_gib_hour", "adjustment")
_KINDS = ("usage", "refund", "adjustment", "correction")


def statement_lines(selection: Selection, lines: pl.LazyFrame) -> pl.DataFrame:
    """Each line was rounded once, so no two that were rounded apart are added up here."""
    (payer,) = selection.by
    keys = ("payer", "usage_month", "is_correction", "is_adjustment", "reason", "job_id", *_WHOSE, "department_key")
    # Weights can go by these, so service units and the hours behind them are shown for each.
    is_detailed = (pl.col("resource") == "service_unit") | (pl.col("rate") == 0)
    frame = (
        selection.rows(lines)
        .with_columns(
            pl.when(is_detailed).then(pl.col(_DETAILS)).name.prefix("own_"),
            payer=pl.col(payer),
            is_uncounted=pl.col("quantity").is_null(),
        )
        .group_by(*keys, "resource", "rate", "is_uncounted", *(f"own_{name}" for name in _DETAILS))
        .agg(
            *(pl.col(name).drop_nulls().unique().sort().str.join(", ").replace("", None) for name in _DETAILS),
            known_sum(pl.col("quantity")),
            known_sum(pl.col("amount")),
            pl.col("is_closed").all(),
            pl.first("currency"),
        )
        .collect()
    )
    kind = (
        pl.when(resource="adjustment").then(pl.lit("adjustment"))
        .when("is_adjustment").then(pl.lit("refund"))
        .when("is_correction").then(pl.lit("correction"))
        .otherwise(pl.lit("usage"))
    )  # fmt: skip
    frame = frame.with_columns(kind=kind).with_columns(reason=pl.coalesce("reason", _cause_of_correction()))
    order = ("payer", pl.col("kind").cast(pl.Enum(_KINDS)), "usage_month", "job_id", "person", "user", "cluster")
    return frame.sort(
        *order,
        *_WHOSE[3:],
        "reason",
        *_DETAILS,
        pl.col("resource").cast(pl.Enum(_RESOURCES)),
        "quantity",
        "rate",
        nulls_last=True,
    ).select(
        *("payer", "kind", "usage_month", "is_correction", "reason", "job_id", *_WHOSE, *_DETAILS),
        *("resource", "quantity", "rate", "amount", "currency", "is_closed"),
    )


def _cause_of_correction() -> pl.Expr:
    """What a closed month's other corrections to the same usage show. It names no other payer."""
    same_usage = ("kind", "usage_month", "cluster", "user", "account", "queue", "resource")
    is_taken_back = pl.col("quantity") < 0
    is_replaced = (is_taken_back.any() & (~is_taken_back).any()).over(same_usage)
    has_new_rate = pl.col("rate").n_unique().over(same_usage) > 1
    return (
        pl.when(pl.col("kind") == "usage").then(None)
        .when("is_adjustment").then(pl.lit("The reason is withheld"))  # As in a copy with pseudonyms.
        .when(is_replaced & has_new_rate).then(pl.lit("The rate was changed"))
        .when(is_replaced).then(pl.lit("The payer was changed"))
        .when(is_taken_back).then(pl.lit("Less is counted than when the month was closed"))
        .otherwise(pl.lit("More is counted than when the month was closed"))
    )  # fmt: skip


STATEMENT_LINES = Helper(
    name="statement_lines",
    summary="List the lines of each payer's statement.",
    groupings=PAYERS,
    own_mart="fct_charge_daily",
    across_sites="answers_for_each",
    reads=lambda selection: {
        "lines": replace(selection, by=[*selection.by, "user", "queue"]).scan(
            "charges", site_file="rates", start=selection.start, end=selection.end
        )
    },
    answer=statement_lines,
)
