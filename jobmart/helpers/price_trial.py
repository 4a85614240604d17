"""What the same use would cost under other rates."""

from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from itertools import accumulate, pairwise

import polars as pl
import pyarrow as pa

from jobmart.errors import ArgumentError, IncompleteChargesWarning, warn
from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import grouped, known_sum
from jobmart.store.catalogue import catalogue
from jobmart.store.scan import Scan, Scans
from jobmart_loaders import JobmartError

_CENT = Decimal("0.01")
_MONEY = pl.Decimal(38, 2)


def price_trial(
    selection: Selection,
    today: pl.LazyFrame,
    bill: pl.LazyFrame,
    trial: pl.LazyFrame | None = None,
    card: pa.Table | None = None,
    recover: object = None,
    currency: str | None = None,
) -> pl.DataFrame:
    """`today` and `trial` are the same use under two rate cards. `bill` is read for its sums of money alone."""
    keys = selection.keys
    sides = {"amount": _sums(selection, today)}
    sides["trial_amount"] = sides["amount"] if trial is None else _sums(selection, trial)
    if recover is None:
        flat = _sums(selection, bill.filter(resource="adjustment"))
        sides = {name: pl.concat([each, flat]) for name, each in sides.items()}
    for name, each in sides.items():
        if each["is_incomplete"].any():
            rates = "today's rates" if name == "amount" else "the trial rates"
            message = f"some usage has no price under {rates}, and is not in `{name}`."
            warn(IncompleteChargesWarning(message))
    both = pl.concat([each.rename({"amount": name}) for name, each in sides.items()], how="diagonal")
    is_unpriced = pl.all_horizontal(pl.col(list(sides)).is_null()).any()
    frame = grouped(both.lazy(), keys, **{name: known_sum(pl.col(name)) for name in sides}, is_unpriced=is_unpriced)
    frame = selection.sorted(frame, "trial_amount")
    if recover is not None:
        frame = _scaled(frame, _sum_of_money(recover))
    # A line that one card lacks costs nothing under it, but what a card leaves unpriced is unknown.
    difference = pl.when(~pl.col("is_unpriced")).then(
        pl.col("trial_amount").fill_null(0) - pl.col("amount").fill_null(0)
    )
    frame = frame.with_columns(difference=difference, currency=pl.lit(currency, pl.String)).drop("is_unpriced")
    return frame.select(*keys, "amount", "trial_amount", "difference", pl.exclude(*keys, *sides, "difference"))


def _sums(selection: Selection, lines: pl.LazyFrame) -> pl.DataFrame:
    amount = pl.col("amount").cast(_MONEY)
    return grouped(
        selection.rows(lines), selection.keys, amount=known_sum(amount), is_incomplete=amount.is_null().any()
    )


def _scaled(frame: pl.DataFrame, target: Decimal) -> pl.DataFrame:
    """Each row is a difference of rounded running totals, so that the rows add up to the target to the cent."""
    amounts = frame["trial_amount"].to_list()
    total = sum((each or 0 for each in amounts), Decimal(0))
    if total <= 0:
        raise JobmartError("the chosen use brings in nothing at these rates, so there is nothing to scale.")
    running = accumulate((each or 0 for each in amounts), initial=Decimal(0))
    rounded = ((each * target / total).quantize(_CENT, ROUND_HALF_UP) for each in running)
    scaled = [None if x is None else b - a for x, (a, b) in zip(amounts, pairwise(rounded), strict=True)]
    scale = float(target / total)
    frame = frame.with_columns(trial_amount=pl.Series(scaled, dtype=_MONEY), scale=pl.lit(scale))
    if "rate" not in frame.columns:
        return frame
    return frame.with_columns(trial_rate=(pl.col("rate").cast(pl.Float64) * scale).cast(pl.Decimal(18, 9)))


def _sum_of_money(given: object) -> Decimal:
    try:
        amount = Decimal(str(given))
        if 0 < amount < 10**14 and amount == amount.quantize(_CENT):
            return amount
    except InvalidOperation:
        pass
    raise ArgumentError(f"recover must be a sum above 0, such as 250000 or 1999.50, not {given!r}.")


def _reads(selection: Selection, card: pa.Table | None, recover: object, currency: str | None) -> Scans:
    if recover is not None:
        _sum_of_money(recover)
    days = {"start": selection.start, "end": selection.end}
    scans: dict[str, Scan | str] = {
        # A centre that has no rates yet can still try some.
        "today": selection.scan("charges", rates="dim_rate", site_file="rates" if card is None else None, **days),
        "bill": selection.scan("charges"),
    }
    return scans if card is None else scans | {"trial": selection.scan("charges", rates=card, **days)}


PRICE_TRIAL = Helper(
    name="price_trial",
    summary="Show what the same use would cost under other rates.",
    groupings=catalogue().groupings("charges"),
    own_mart="fct_charge_daily",
    ranked_by=["trial_amount"],
    reads=_reads,
    across_sites="needs_one",
    answer=price_trial,
)
