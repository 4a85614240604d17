"""What is left of each grant, and how long it will last."""

from collections import defaultdict
from datetime import date
from typing import Any

import polars as pl

from jobmart.errors import IncompleteChargesWarning, warn
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.selection import Selection, day_of
from jobmart.helpers.spending import Grant, Use, forecast, in_order_of_spending, spend
from jobmart.store.scan import Scans
from jobmart_loaders import JobmartError

RUNNING_JOBS = "Running jobs are not counted until they end."
_GROUPINGS = ("account", "pi", "department", "cluster", "unit")
_GRANT = (*_GROUPINGS, "currency", "start_date", "end_date", "amount")
_FIGURES = {
    **dict.fromkeys(("used", "balance", "pace", "burn_per_day"), pl.Float64),
    "exhausted_on": pl.Date,
    "expiring_unused": pl.Float64,
    "is_incomplete": pl.Boolean,
}


def allocations(
    selection: Selection,
    grants: pl.LazyFrame,
    uses: pl.LazyFrame,
    usage: pl.LazyFrame,
    calendar: pl.LazyFrame,
    as_of: object = None,
) -> pl.DataFrame:
    """`usage` is read for its last day alone, and `calendar` for the periods of a burn-down."""
    last_logged: date | None = usage.select(pl.max("date")).collect().item()
    day = day_of(as_of, "as_of") or last_logged
    if day is None:
        raise JobmartError("no job is loaded yet, so there is no last logged day. Load the logs, or give --as-of.")
    if last_logged is None or day > last_logged:
        _warn(f"the logs end before {day}. The days since count as unused, so the pace and the burn are too low.")
    listed = grants.with_columns(pl.col("amount").cast(pl.Float64)).sort("line_number").collect()
    spent, figures = _spent(listed, uses.filter(pl.col("date") <= day), day)
    chosen = selection.rows(listed.lazy()).collect()
    frame = chosen.join(figures, on="line_number", maintain_order="left").with_columns(as_of=pl.lit(day))
    if lines := frame.filter("is_incomplete")["line_number"].to_list():
        _warn(
            f"some usage has no service units or no price, and is not counted against {len(lines)} of the grants, "
            f"such as that on line {lines[0]}. Extend the weights or the rates file."
        )
    if selection.period:
        return _burn_down(selection, frame, spent, calendar, day)
    return frame.select(*_GRANT, "as_of", *_FIGURES, "line_number")


def _spent(grants: pl.DataFrame, uses: pl.LazyFrame, as_of: date) -> tuple[list[Grant], pl.DataFrame]:
    folded = pl.col("cluster").str.to_lowercase()
    pools, pools_uses = defaultdict[int, list[Grant]](list), defaultdict[int, list[Use]](list)
    for pool, *row in grants.select("pool_key", "line_number", "amount", "start_date", "end_date", folded).iter_rows():
        pools[pool].append(Grant(*row))
    columns = ("pool_key", "date", folded, pl.col("quantity").fill_null(0), "is_incomplete")
    for pool, *row in uses.select(columns).collect().sort("date", "cluster", nulls_last=True).iter_rows():
        pools_uses[pool].append(Use(*row))
    rows: list[dict[str, Any]] = []
    for pool, unordered in pools.items():
        ordered = in_order_of_spending(unordered)
        for use in pools_uses[pool]:
            spend(ordered, use)
        ends = {each.line_number: each for each in forecast(ordered, pools_uses[pool], as_of)}
        rows += [_figures(each, ends.get(each.line_number, each), as_of) for each in ordered]
    return [each for pool in pools.values() for each in pool], pl.DataFrame(rows, {"line_number": pl.Int64, **_FIGURES})


def _figures(grant: Grant, at_its_end: Grant, as_of: date) -> dict[str, Any]:
    known: dict[str, Any] = {"line_number": grant.line_number, "is_incomplete": grant.is_incomplete}
    if grant.is_incomplete and not grant.drawn:
        return known
    used = round(grant.amount - grant.left, 6)
    known |= {"used": used, "balance": round(grant.left, 6)}
    if as_of < grant.start_date:
        return known
    share_gone = min(((as_of - grant.start_date).days + 1) / ((grant.end_date - grant.start_date).days + 1), 1)
    return known | {
        "pace": used / grant.amount / share_gone if grant.amount else None,
        "burn_per_day": round(grant.burn_per_day(as_of), 6),
        "exhausted_on": at_its_end.exhausted_on if grant.amount else grant.start_date,
        "expiring_unused": round(max(at_its_end.left, 0), 6),
    }


def _burn_down(
    selection: Selection, grants: pl.DataFrame, spent: list[Grant], calendar: pl.LazyFrame, as_of: date
) -> pl.DataFrame:
    """A row for each grant and period, with the figures of the period's last day so far."""
    drawn = pl.DataFrame(_draws(spent), {"line_number": pl.Int64, "date": pl.Date, "drawn": pl.Float64}, orient="row")
    period = pl.col("date" if selection.period == "day" else f"{selection.period}_start").alias("period")
    periods = calendar.filter(pl.col("date") <= as_of).select("date", period).collect()
    days = (
        grants.with_columns(date=pl.date_ranges("start_date", pl.min_horizontal("end_date", pl.lit(as_of))))
        .explode("date", empty_as_null=False)
        .join(periods, on="date")
        .join(drawn, on=["line_number", "date"], how="left")
        .sort("line_number", "date")
        .with_columns(drawn=pl.when(pl.col("used").is_not_null()).then(pl.col("drawn").fill_null(0)))
        .with_columns(used=pl.col("drawn").cum_sum().over("line_number"))
    )
    days_left = (pl.col("end_date") - pl.col("as_of")).dt.total_days()
    return (
        days.group_by("line_number", *_GRANT, "period", maintain_order=True)
        .agg(as_of=pl.last("date"), used_in_period=pl.sum("drawn"), used=pl.last("used"))
        .select(
            *_GRANT,
            "period",
            "as_of",
            pl.when(pl.col("used").is_not_null()).then(pl.col("used_in_period").round(6)),
            pl.col("used").round(6),
            balance=(pl.col("amount") - pl.col("used")).round(6),
            even_balance=pl.col("amount")
            * days_left
            / ((pl.col("end_date") - pl.col("start_date")).dt.total_days() + 1),
            line_number="line_number",
        )
    )


def _draws(grants: list[Grant]) -> list[tuple[int, date, float]]:
    return [(each.line_number, day, quantity) for each in grants for day, quantity in each.drawn.items()]


def _warn(message: str) -> None:
    warn(IncompleteChargesWarning(message))


def _reads(selection: Selection, as_of: object) -> Scans:
    return {
        "grants": "dim_allocation",
        "uses": "fct_allocation_use",
        "usage": "fct_usage_daily",
        "calendar": "dim_date",
    }


ALLOCATIONS = Helper(
    name="allocations",
    summary="Show each grant's balance, and when it runs out.",
    details="It needs the allocations file. With --period, it shows each grant's burn-down.",
    example="--as-of 2024-03-31 --where pi=bob",
    groupings=_GROUPINGS,
    shared_options=("period", "where"),
    options=[Option("as_of", "text", "The last day to count.  [default: the last one logged]", metavar="DATE")],
    own_mart="dim_allocation",
    keys=("account", "pi", "department"),
    ranked_by=["used"],
    main_columns="unit|end_date|amount|used_in_period|used|balance|pace|exhausted_on",
    caveat_columns="cluster|currency|is_incomplete",
    site_file="allocations",
    footnote=RUNNING_JOBS,
    chart="burn_down",
    across_sites="answers_for_each",
    reads=_reads,
    answer=allocations,
)
