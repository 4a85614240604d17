"""Freeze a month's charges in `raw`."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from duckdb import DuckDBPyConnection

from jobmart.analysis.selection import ArgumentError, require_site_file
from jobmart_loaders import JobmartError
from jobmart_loaders.schema import note_change, one_row, reporting_zone, transaction

_IN_MONTH = "date between $month and last_day($month)"


@dataclass(frozen=True)
class Statement:
    amount: Decimal | None
    corrections: Decimal | None
    unpriced_hours: Decimal
    amount_without_department: Decimal | None
    short_clusters: list[str]
    """Those whose logs may still lack part of the month."""


def parse_month(text: str) -> date:
    if not re.fullmatch(r"[12]\d{3}-(0[1-9]|1[0-2])", text):
        raise ArgumentError(f"a month is written as 2024-03, not {text!r}.")
    return date.fromisoformat(f"{text}-01")


def is_closed(connection: DuckDBPyConnection, month: date) -> bool:
    return bool(connection.execute("select 1 from raw.statement where month = ?", [month]).fetchall())


def close_month(connection: DuckDBPyConnection, month: date) -> None:
    """The marts must be up to date."""
    require_site_file(connection, "rates")
    if month >= datetime.now(ZoneInfo(reporting_zone(connection))).date().replace(day=1):
        raise JobmartError(f"{month:%Y-%m} is not over yet, so it cannot be closed.")
    with transaction(connection):
        (lines,) = one_row(
            connection,
            f"""insert into raw.statement_line by name
            select * exclude (is_correction, is_closed) from marts.fct_charge_daily where {_IN_MONTH} order by all""",
            {"month": month},
        )
        if not lines:
            raise JobmartError(f"{month:%Y-%m} has no charges, so there is nothing to close. Check the month.")
        connection.execute("insert into raw.statement select ?, now(), max(load_id) from raw.load", [month])
        # fct_charge_daily is a view, but the calendar must reach the day on which corrections are dated.
        if not connection.execute("from marts.dim_date where date = last_day(?) + 1", [month]).fetchall():
            note_change(connection)


def statement(connection: DuckDBPyConnection, month: date) -> Statement:
    totals = one_row(
        connection,
        f"""select sum(amount), sum(amount) filter (is_correction),
            coalesce(sum(quantity) filter (amount is null and quantity > 0), 0),
            sum(amount) filter (department is null and amount > 0),
            (select coalesce(list(distinct cluster), []) from marts.fct_coverage_daily
                where may_be_short and {_IN_MONTH})
        from marts.fct_charge_daily where {_IN_MONTH}""",
        {"month": month},
    )
    return Statement(*totals)
